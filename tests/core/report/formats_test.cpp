#include "base/json.h"
#include "casefile/case_file.h"
#include "report/readings_csv.h"
#include "report/report_json.h"
#include "report/report_text.h"
#include "support/process.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using namespace std::chrono_literals;

json::Value jsonOf(const CaseRecord& record)
{
    return json::parse(reportJson(reportOf(record)));
}

TEST(Formats, EachSaysSimulatedOnlyOfAPracticeCase)
{
    for (const bool simulated : {true, false}) {
        const auto practice = simulated ? std::optional(Practice{"mystery"}) : std::nullopt;
        const CaseRecord record = badPortCase({.practice = practice}).record;
        for (const auto& text :
             {reportText(reportOf(record)), reportJson(reportOf(record)), readingsCsv(record)})
            EXPECT_EQ(text.find("SIMULATED") != std::string::npos, simulated);
    }
}

TEST(Text, LeavesBlanksAndLetsNoValueForgeALineOrSteerATerminal)
{
    CaseBuilder built = badPortCase();
    built.add(event::PaperworkSet{{{"ticket", "7\x1b[2J\r\nRMA number: 1"}}});
    const std::string text = reportText(reportOf(built.record));
    EXPECT_THAT(text, testing::HasSubstr("\nTicket: 7 [2J \n    RMA number: 1\n"));
    EXPECT_THAT(text, testing::HasSubstr("\nRMA number: __________\n"));
    EXPECT_THAT(text, testing::HasSubstr("\nSerial number: __________\n"));
    EXPECT_THAT(text, testing::HasSubstr("\n    Errors at leaf1: 893\n"));
}

TEST(Json, HoldsTheVerdictAndTheTrials)
{
    const auto report = jsonOf(badPortCase().record);
    EXPECT_EQ(report.at("kind"), "rma_request");
    EXPECT_EQ(report.at("verdict"), "faulty");
    EXPECT_EQ(report.at("parts").dump(), R"(["switch_port"])");
    EXPECT_EQ(report.at("confidence"), 0.993);
    EXPECT_EQ(report.at("paperwork").at("ticket"), "HD-20417");
    EXPECT_TRUE(report.at("returns").at(0).at("serial").is_null());
    const auto& baseline = report.at("trials").at(0);
    EXPECT_EQ(baseline.at("started_at"), "2031-03-04T12:00:03Z");
    EXPECT_EQ(
        baseline.at("far").dump(),
        R"({"errors":893,"exact":true,"stated":false,"corrected_rate_over_limit":null,"raw_bit_error_rate":null,"counters":{"symbol_error":893}})");
    EXPECT_EQ(baseline.at("latency").at("median_us"), 2.3);
}

TEST(Json, UnknownIsNull)
{
    CaseBuilder built;
    built.startTrial("Bad \xff byte").cover(secondWith(0, {}));
    const auto report = jsonOf(built.record);
    for (const char* path :
         {"/verdict", "/confidence", "/trials/0/far/errors", "/trials/0/latency", "/trials/0/outcome"})
        EXPECT_TRUE(report.at(json::Value::json_pointer(path)).is_null()) << path;
    EXPECT_EQ(report.at("trials").at(0).at("near").at("errors"), 0);
    EXPECT_EQ(report.at("reasons").dump(), "[]");
}

/// The complaints about each report. The schema is closed first, so that a key that it lacks is one too.
std::string schemaComplaints(const std::vector<json::Value>& reports)
{
    const Finished checked = run({"/usr/bin/python3", "-c", R"(
import json, sys, jsonschema
def closed(node):
    return {**node, "additionalProperties": False} if "required" in node and "properties" in node else node
schema = json.load(open(sys.argv[1]), object_hook=closed)
jsonschema.Draft202012Validator.check_schema(schema)
for number, report in enumerate(json.load(sys.stdin)):
    for error in jsonschema.Draft202012Validator(schema).iter_errors(report):
        print(number, error.json_path, error.message)
)",
                                  LINKTRIAGE_SOURCE_DIR "/resources/report.schema.json"},
                                 json::dump(reports));
    return checked.out + checked.err;
}

TEST(Json, KeepsToItsSchema)
{
    CaseBuilder full = badPortCase({.practice = Practice{"mystery"}});
    full.add(event::Noticed{{"wrong-port", Severity::Warning, "Text."}}).add(partsRead("C-1"));
    full.add(event::Photo{1, "Label", "AAAA"})
        .add(event::TemplateChosen{{}, {.name = "V", .fields = {{"account"}}}});
    full.add(event::Located{{.ends = {{Place{"R1"}, Place{"R2", "4", "AT"}}}, .cableLabel = "L"}});
    full.add(event::DataChecked{{DataCheck::Result::WrongOnOneHost, "Wrong.", "MPI", "mpirun", 4, 8}});
    full.conclude({.kind = VerdictKind::Faulty,
                   .parts = {Part::Cable, Part::SwitchPort},
                   .badSpares = {{Part::Cable, 1}}},
                  "");
    std::vector<json::Value> reports{
        jsonOf(full.record), jsonOf({}), jsonOf(walkedCase().record),
        jsonOf(*readCase(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl"))};
    for (const VerdictKind kind : valuesOf<VerdictKind>())
        reports.push_back(jsonOf(CaseBuilder().conclude({.kind = kind, .parts = {Part::Nic}}, "").record));
    EXPECT_EQ(schemaComplaints(reports), "");

    reports.resize(2);
    reports[0]["trials"][0]["far"]["errors"] = "many";
    reports[1]["undocumented"] = 1;
    EXPECT_THAT(schemaComplaints(reports), testing::AllOf(testing::HasSubstr("0 $.trials[0].far.errors"),
                                                          testing::HasSubstr("'undocumented'")));
}

TEST(Formats, ALaterReleaseGivesTheVerdictAsIssued)
{
    // Its trials would name the switch port today.
    CaseBuilder built = walkedCase();
    built.conclude({.kind = VerdictKind::Faulty, .parts = {Part::Nic}, .confidence = 0.5},
                   "In the old words.");
    built.record.opening.version = "0.0.1";
    const auto report = jsonOf(built.record);
    EXPECT_EQ(report["parts"].dump(), R"(["nic"])");
    EXPECT_EQ(report["headline"], "In the old words.");
    EXPECT_EQ(report["confidence"], 0.5);
    EXPECT_EQ(report["causes"][0]["cause"], "nic");
    EXPECT_THAT(reportText(reportOf(built.record)),
                testing::HasSubstr("Recorded by LinkTriage 0.0.1, reported by"));
}

TEST(Formats, LatencyUnderLoadStandsApartWithItsCausesAndDamage)
{
    CaseBuilder built(sampleLink(), {.target = {"node02", "node01"}});
    built.startTrial("Baseline").cover(secondWith(0, 0)).roundTrips(5us).cover(secondWith(0, 0));
    LatencySummary loaded{.count = 900, .median = 40us, .max = 2ms, .underLoad = true, .corruptMessages = 2};
    loaded.attribution.outliers[OutlierCause::PeerHost] = 3;
    loaded.firstDamage = Damage{17, 4096, 512, DamageShape::Zeroed, 64};
    built.add(event::LatencyMeasured{loaded});

    const auto trial = jsonOf(built.record)["trials"][0];
    EXPECT_EQ(trial["latency_idle"]["max_us"], 5);
    EXPECT_EQ(trial["latency_under_load"]["outliers"]["peer_host"], 3);
    for (const char* words :
         {"1 | idle | 50,000", "1 | under load | 900", "3 of 3 outliers were stalls on node01",
          "2 corrupt messages", "64 bytes zeroed"})
        EXPECT_THAT(reportText(reportOf(built.record)), testing::HasSubstr(words));
}

TEST(Csv, UnknownIsEmptyAndHandlingHasNoTrial)
{
    Interval congested = secondWith(0, {});
    congested.ends[End::Near].rises.add("port_xmit_wait", 9);
    CaseBuilder built;
    built.cover(congested).startTrial("Baseline").skip(2).cover(secondWith(0, 4)).roundTrips(150us);
    built.cover(secondWith({}, 0));
    EXPECT_EQ(
        readingsCsv(built.record),
        "source,time_utc,elapsed_s,trial,trial_name,link_state,rate_gbps,near_errors,far_errors,round_trips,"
        "median_us,max_us,over_100_us,over_1000_us,under_load,corrupt_messages,stated_over_s,interval_s,"
        "\"near_port_xmit_wait\",\"far_symbol_error\"\r\n"
        "measured,2031-03-04T12:00:00Z,0,,,active,200,0,,,,,,,,,,1,9,\r\n"
        "measured,2031-03-04T12:00:03Z,3,1,\"Baseline\",active,200,0,4,50000,2.3,150,1,0,0,0,,1,,4\r\n"
        "measured,2031-03-04T12:00:04Z,4,1,\"Baseline\",active,200,,0,,,,,,,,,1,,0\r\n");
}

TEST(Csv, FormulasAreDefused)
{
    for (const auto& [name, cell] : {std::pair{"=1+1", R"("'=1+1")"},
                                     {"+1", R"("'+1")"},
                                     {"-1", R"("'-1")"},
                                     {"\t@A1", R"("' @A1")"},
                                     {"a;=1", R"("a;'=1")"},
                                     {"a\",\nb-1", R"("a"", b-1")"}})
        EXPECT_THAT(readingsCsv(CaseBuilder().trial(name, 1, false).record),
                    testing::HasSubstr(std::string(",1,") + cell + ",active"));
}

} // namespace
} // namespace lt::test
