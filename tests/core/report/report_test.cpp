#include "report/report.h"

#include "report/paperwork.h"
#include "report/phrases.h"
#include "report/readings_csv.h"
#include "report/report_text.h"
#include "report/trials_table.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;

std::vector<std::string> entriesOf(const std::vector<ReportField>& fields)
{
    std::vector<std::string> entries;
    entries.reserve(fields.size());
    for (const ReportField& field : fields)
        entries.push_back(field.key + "=" + fieldText(field));
    return entries;
}

Conclusion faulty(Part part)
{
    return {.kind = VerdictKind::Faulty, .parts = {part}};
}

TEST(Report, ABadPortReturnsItsSwitchAndInventsNoSerial)
{
    const Report report = reportOf(badPortCase().record);
    EXPECT_EQ(report.title, "RMA request");
    ASSERT_EQ(report.returns.size(), 1U);
    EXPECT_EQ(report.returns[0].title, "Switch leaf1, or the line card that holds its port 2");
    EXPECT_THAT(entriesOf(report.returns[0].identity),
                ElementsAre("vendor=Example Networks", "part_number=EX-SW40", "serial=",
                            "revision=not reported", "firmware=not reported", "guid=0x0002c90300ffee00"));
    EXPECT_EQ(
        report.returns[0].fault,
        "With leaf1 port 2 in use, the link showed 905 errors in 40 s, at both ends (trial 1); with leaf1 "
        "port 5 instead, the link showed no errors in 2 min (trial 4).");
    EXPECT_EQ(report.returns[0].replacement, "None is fitted. The link was moved to leaf1 port 5.");
}

TEST(Report, WithNoSwitchTheFarPartIsThePeersAdapter)
{
    LinkDescription link = sampleLink();
    link.link.farEnd = Endpoint{.node = "node03", .device = "rxe0", .port = 1};
    const Report report = reportOf(CaseBuilder(link).conclude(faulty(Part::SwitchPort), "").record);
    EXPECT_EQ(report.returns.at(0).title, "Adapter rxe0 of node03");
    EXPECT_EQ(report.diagram.farKind, FarKind::Adapter);
}

TEST(Report, TheReturnedAdapterIsTheOriginalAndTypedValuesAreMarked)
{
    LinkDescription withSpare = sampleLink();
    withSpare.nearEnd.guid = "0x00000000000000aa";
    CaseBuilder built = walkedCase();
    built.add(event::LinkDescribed{withSpare}).conclude(faulty(Part::Nic), "");
    built.add(event::PaperworkSet{{{"nic_serial", "S1"}, {"nic_part_number", "P1"}}});
    EXPECT_THAT(entriesOf(reportOf(built.record).returns.at(0).identity),
                ElementsAre("vendor=Example Networks", "part_number=P1 (stated; the device reports EX-200A)",
                            "serial=S1 (stated)", "revision=not reported", "firmware=20.31.1",
                            "guid=0x0002c90300a1b2c0"));
}

TEST(Report, OnlyAFaultyVerdictReturnsAnything)
{
    for (const VerdictKind kind : valuesOf<VerdictKind>()) {
        const Report report =
            reportOf(CaseBuilder().conclude({.kind = kind, .parts = {Part::Cable}}, "").record);
        EXPECT_EQ(report.rma, kind == VerdictKind::Faulty);
        EXPECT_EQ(report.returns.size(), report.rma ? 1U : 0U);
        EXPECT_EQ(report.confidence.has_value(), kind != VerdictKind::Inconclusive);
    }
}

TEST(Report, PaperworkWithNoPlaceIsStillShown)
{
    CaseBuilder built = badPortCase();
    built.add(event::PaperworkSet{{{"rack", "R12"}, {"cable_serial", "C1"}, {"switch_port_serial", "S1"}}});
    EXPECT_THAT(entriesOf(reportOf(built.record).otherPaperwork), ElementsAre("cable_serial=C1", "rack=R12"));
}

TEST(Report, AFormAsksOnlyForWhatApplies)
{
    const auto keysFor = [](const CaseRecord& record) {
        std::string keys;
        for (const PaperworkField& field : paperworkFieldsFor(record))
            keys += field.key + " ";
        return keys;
    };
    EXPECT_EQ(keysFor(CaseBuilder().record),
              "ticket symptom contract technician company server_serial contact notes ");
    EXPECT_EQ(keysFor(CaseBuilder().conclude(faulty(Part::Cable), "").record),
              "ticket symptom first_seen rma_number contract technician company server_serial contact "
              "ship_to notes "
              "cable_vendor "
              "cable_part_number cable_serial cable_revision cable_firmware cable_replacement_part_number "
              "cable_replacement_serial ");
}

TEST(Report, MissingFieldsFollowTheTemplateAndWhatWasRead)
{
    CaseBuilder built = badPortCase();
    EXPECT_THAT(entriesOf(missingFields(reportOf(built.record))),
                ElementsAre("contract=", "contact=", "ship_to=", "switch_port_serial="));
    built.add(event::TemplateChosen{
        {},
        {.name = "V",
         .fields = {{"contract", "", false}, {"account", "Account", true}, {"firmware", "", true}}}});
    built.add(event::PaperworkSet{{{"contact", "a"}, {"ship_to", "b"}, {"switch_port_serial", "c"}}});
    EXPECT_THAT(entriesOf(missingFields(reportOf(built.record))),
                ElementsAre("account=", "switch_port_firmware="));
}

TEST(Report, EachOfTwoRequestsHasItsOwnNumberAndTemplate)
{
    CaseBuilder built = walkedCase();
    built.conclude({.kind = VerdictKind::Faulty, .parts = {Part::Cable, Part::SwitchPort}}, "");
    built.add(
        event::PaperworkSet{{{"contract", "C"}, {"cable_rma_number", "R1"}, {"switch_port_contract", "S"}}});
    built.add(event::TemplateChosen{Part::SwitchPort, {.name = "V", .title = "Return"}});
    const Report both = reportOf(built.record);
    EXPECT_EQ(requestTitle(both, both.returns.at(0)), "RMA request 1 of 2");
    EXPECT_THAT(entriesOf(both.returns[0].references), IsSupersetOf({"rma_number=R1", "contract=C"}));
    EXPECT_THAT(both.otherPaperwork, testing::IsEmpty());

    const Report second = reportOf(built.record, Part::SwitchPort);
    ASSERT_EQ(second.returns.size(), 1U);
    EXPECT_EQ(requestTitle(second, second.returns[0]), "Return 2 of 2");
    EXPECT_THAT(entriesOf(second.returns[0].references), IsSupersetOf({"rma_number=", "contract=S"}));
    EXPECT_THAT(second.returns[0].fault, HasSubstr("(trial 3)")) << "the one without the bad cable";
}

TEST(Report, SerialsBelongToTheTrialsTheyWereReadFor)
{
    CaseBuilder built;
    built.add(partsRead("OLD-1")).trial("Baseline", 5, true);
    built.handle(reseatStep()).trial("Nothing read", 5, true);
    built.handle(fitStep(Part::Cable, 1)).add(partsRead("NEW-1")).trial("Spare", 5, false);
    const Report report = reportOf(built.conclude(faulty(Part::Cable), "").record);
    const auto rows = trialsTable(report).rows;
    EXPECT_THAT(rows.at(0).detail, HasSubstr("Serials read: Cable OLD-1."));
    EXPECT_THAT(rows.at(1).detail, HasSubstr("No serial number was read."));
    EXPECT_THAT(rows.at(2).detail, HasSubstr("Serials read: Cable NEW-1."));
    EXPECT_THAT(entriesOf(report.returns.at(0).identity), testing::Contains("serial=OLD-1"));
    EXPECT_THAT(entriesOf(report.returns[0].replacementIdentity),
                testing::Contains("replacement_serial=NEW-1"));
    EXPECT_THAT(entriesOf(report.returns[0].references), testing::Contains("server_serial=TAG7"));
    EXPECT_THAT(reportText(report), HasSubstr("\nKernel version | 6.1.0-9\n"));
}

TEST(Report, ABorrowedCableIsNoReplacement)
{
    Step borrowing = fitStep(Part::Cable, 1);
    borrowing.neighbour = "node03";
    CaseBuilder built;
    built.handle(borrowing).add(partsRead("THEIRS-1")).conclude(faulty(Part::Cable), "");
    const PartToReturn request = reportOf(built.record).returns.at(0);
    EXPECT_FALSE(request.replaced);
    EXPECT_THAT(request.replacement, HasSubstr("borrowed from node03"));
}

TEST(Report, TheLimitGrowsWithTheTrialAndGivesTheMargin)
{
    CaseBuilder built(sampleLink(), {.settings = {.healthyErrorsPerHour = 360}});
    built.startTrial("Under").cover(secondWith(0, 0), 99).cover(secondWith(1, 2)).endTrial(Outcome::Clean);
    built.startTrial("Over").cover(secondWith(100, 400), 10).endTrial(Outcome::Faulty);
    Interval down = secondWith(0, 0);
    down.state = PortState::Down;
    built.startTrial("Down").cover(down, 5).endTrial(Outcome::Faulty, "The link stayed down.");
    const auto rows = trialsTable(reportOf(built.record)).rows;
    EXPECT_THAT(rows.at(2).cells, testing::Contains("doesn't apply"));
    EXPECT_THAT(rows.at(2).detail, testing::EndsWith("was read. The link stayed down."));
    EXPECT_THAT(rows.at(0).cells, IsSupersetOf({"11", "8 under"}));
    EXPECT_THAT(rows.at(1).cells, IsSupersetOf({"2", "4,998 over"}));
}

TEST(Report, OnlyWhatWasTestedIsRuledOut)
{
    const auto standingsIn = [](const CaseRecord& record) {
        std::string standings;
        for (const CauseChecked& cause : causesOf(record))
            standings += cause.id + ":" + std::string(nameOf(cause.status)) + " ";
        return standings;
    };
    CaseBuilder built = badPortCase();
    built.add(event::CountersChanged{End::Near, {{"port_xmit_wait", {5}}}});
    EXPECT_EQ(standingsIn(built.record), "switch_port:found nic:ruled_out cable:ruled_out contact:ruled_out "
                                         "congestion:ruled_out host:ruled_out "
                                         "configuration:not_tested upstream:not_tested software:not_tested ");

    Interval congested = secondWith(0, 9);
    congested.ends[End::Far].rises.add("port_xmit_discards", 3);
    CaseBuilder stopped;
    stopped.startTrial("Baseline").cover(congested).endTrial(Outcome::Faulty).conclude({}, "");
    EXPECT_THAT(standingsIn(stopped.record),
                testing::AllOf(HasSubstr("congestion:open "), testing::Not(HasSubstr("ruled_out"))));
}

TEST(Report, ACaseByPhoneIsMarkedAsStatedThroughout)
{
    CaseBuilder built(sampleLink(), {.byPhone = true});
    const auto read = [&](std::uint64_t total) {
        built.add(event::ReadingStated{{End::Far,
                                        "",
                                        {{"symbol_error", {total}}},
                                        built.events.back().at + Seconds(total == 10 ? 0 : 60)}});
    };
    built.startTrial("Baseline");
    read(10);
    read(52);
    const Report report = reportOf(built.endTrial(Outcome::Faulty).conclude(faulty(Part::Nic), "").record);
    EXPECT_THAT(caveatLine(report), HasSubstr("stated by a person"));
    EXPECT_THAT(trialsTable(report).rows.at(0).cells,
                IsSupersetOf({"not measured", "42 (stated)", "41 over"}));
    EXPECT_THAT(entriesOf(report.returns.at(0).identity), testing::Contains("part_number=EX-200A (stated)"));
    EXPECT_THAT(readingsCsv(built.record), testing::ContainsRegex("\nstated,[^\n]*,,42,[^\n]*,60,42\r"));
}

TEST(Report, TheHelpdeskAndTheInventoryAreInIt)
{
    CaseBuilder built = badPortCase();
    built.add(event::MessageReceived{{"1", "noc", "Try it once more.", Request{StepKind::Reseat}}});
    built.add(event::RequestAnswered{"1", false});
    built.add(
        event::Located{{.ends = {{Place{"R12", "31"}, Place{"R14", "42", "AT-9"}}}, .cableLabel = "C-0412"}});
    for (const char* words :
         {"noc asks for a step: Reseat both ends. Try it once more. (Declined.)",
          "Place: rack R14, U42\nAsset tag: AT-9\n", "Rack R12, U31", "cable label C-0412"})
        EXPECT_THAT(reportText(reportOf(built.record)), HasSubstr(words));
}

TEST(Report, TrialsSayWhatChanged)
{
    std::vector<std::string> changes;
    for (const TableRow& row : trialsTable(reportOf(walkedCase().trial("Again", 1, false).record)).rows)
        changes.push_back(row.cells.at(1));
    EXPECT_THAT(changes, ElementsAre("As found", "Reseated (observed)", "Fitted spare cable 1 (observed)",
                                     "Moved to leaf1 port 5 (observed)", "None"));
}

TEST(Report, ACountWithGapsIsNeverGivenAsExact)
{
    Interval saturated = secondWith(0, 3);
    saturated.ends[End::Near].unknown = {"symbol_error"};
    CaseBuilder built;
    built.startTrial("One end").cover(secondWith(0, {}), 5).endTrial(Outcome::Unusable, "Trained at 1x.");
    built.startTrial("Gaps").cover(saturated, 2).skip(7).cover(secondWith(0, 0));

    const auto rows = trialsTable(reportOf(built.record)).rows;
    EXPECT_THAT(rows.at(0).cells,
                ElementsAre("1 One end", "As found", "5 s", "none seen", "0", "not measured", "1",
                            "within, as far as seen", "Proves nothing"));
    EXPECT_THAT(rows.at(0).detail, HasSubstr("Trained at 1x."));
    EXPECT_THAT(rows.at(1).cells, ElementsAre("2 Gaps", "None", "10 s", "none seen", "none seen",
                                              "at least 6", "1", "5 over", "Unfinished"));
    EXPECT_THAT(rows.at(1).detail,
                HasSubstr("No contact for 7 s. At node02, some counters could not tell for 2 s."));
}

} // namespace
} // namespace lt::test
