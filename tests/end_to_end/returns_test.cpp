#include "cli_session.h"
#include "support/returns_cases.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OneReturn : public testing::Test {
protected:
    std::string cable(const std::string& id, const std::string& host, const char* vendor,
                      const char* serial) const
    {
        return dir.write(id + ".ltcase", returnCase(id, host,
                                                    {{"cable_vendor", vendor},
                                                     {"cable_part_number", "MCP1650-H002E26"},
                                                     {"cable_serial", serial},
                                                     {"ticket", "HD-" + id}})
                                             .journal());
    }

    Finished report(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(), {cli, "report"});
        return run(arguments, {}, {{"XDG_CONFIG_HOME", dir / "settings"}, {"DISPLAY", ""}});
    }

    std::string sheet(int page) const
    {
        const std::string number = std::to_string(page);
        return std::regex_replace(
            outputOf(run({"pdftotext", "-layout", "-f", number, "-l", number, pdf, "-"})), std::regex("\\s+"),
            " ");
    }

    json::Value listed(const std::string& word) const
    {
        return json::parse(outputOf(run({cli, "history", word, "--folder", dir.path(), "--json"})))["cases"]
            .at(0);
    }

    ScratchDir dir;
    std::string pdf = dir / "batch.pdf";
    std::string a = cable("A1", "node07", "Zeta", "MT2041X0017");
    std::string b = cable("B2", "gpu31", "Acme", "=1+1");
    std::string cured = dir.write("cured.ltcase", returnCase("C3", "node09", {}, {}).journal());
    std::string practice =
        dir.write("practice.ltcase", badPortCase({.id = "P4", .practice = Practice{"bad-port"}}).journal());
};

TEST_F(OneReturn, HasACoverAPackingListLabelsAndProofsAndSaysWhatItLeftOut)
{
    const std::string copy = dir.write("copy.ltcase", contentOf(a));
    const std::string untouched = contentOf(cured);
    const Finished done = report(
        {a, cured, b, practice, copy, "-o", pdf, "--set", "ship_to=Dock 4", "--set", "rma_number=R-9"});
    ASSERT_EQ(done.status, 0) << done.err;
    EXPECT_THAT(done.err, AllOf(HasSubstr("cured.ltcase is left out: it has nothing"),
                                HasSubstr("it is a practice case"), HasSubstr("A1 was given twice"),
                                HasSubstr("several vendors: Acme and Zeta")));
    EXPECT_EQ(contentOf(cured), untouched);
    EXPECT_THAT(sheet(1), AllOf(HasSubstr("Return of 2 parts"), HasSubstr("Dock 4"), HasSubstr("R-9")));

    const std::string list = sheet(2);
    EXPECT_THAT(list, HasSubstr("1 Cable Acme MCP1650-H002E26 =1+1 R-9 HD-B2 B2 4"));
    std::smatch second;
    ASSERT_TRUE(
        std::regex_search(list, second, std::regex("2 Cable Zeta \\S+ MT2041X0017 R-9 HD-A1 A1 (\\d+)")))
        << list;
    EXPECT_THAT(sheet(std::stoi(second[1])),
                AllOf(HasSubstr("proof for item 2"), HasSubstr("Part to return"), HasSubstr("MT2041X0017")));

    outputOf(
        run({"pdftoppm", "-r", "300", "-f", "3", "-l", "3", "-singlefile", "-gray", pdf, dir / "labels"}));
    EXPECT_THAT(outputOf(run({"zbarimg", "--nodbus", "-q", "--raw", dir / "labels.pgm"})),
                AllOf(HasSubstr("RMA: R-9\nSN: MT2041X0017"), HasSubstr("SN: =1+1")));
    outputOf(run({"pdfdetach", "-savefile", "case-01-A1.jsonl", "-o", dir / "detached", pdf}));
    EXPECT_EQ(shownOf(dir / "detached")["parts"].dump(), R"(["cable"])");
}

TEST_F(OneReturn, EveryFormatListsThePartsAndMaskingCoversThemAll)
{
    for (const char* name : {"r.txt", "r.json", "r.csv", "r.zip"}) {
        const Finished done = report({a, b, "-o", dir / name, "--mask"});
        ASSERT_EQ(done.status, 0) << done.err;
        EXPECT_THAT(done.err, HasSubstr("In case B2, host-A stands for gpu31."));
    }
    EXPECT_THAT(contentOf(dir / "r.csv"), HasSubstr(R"("'=1+1")"));
    EXPECT_EQ(json::parse(contentOf(dir / "r.json"))["packing_list"].at(1)["serial"], "MT2041X0017");
    outputOf(run({"unzip", "-q", dir / "r.zip", "-d", dir / "zip"}));
    outputOf(run({"env", "-C", dir / "zip", "sha256sum", "--check", "SHA256SUMS"}));
    for (const std::string& text :
         {contentOf(dir / "r.txt"), contentOf(dir / "r.json"), contentOf(dir / "zip/case-01-A1/case.jsonl"),
          outputOf(run({"pdftotext", dir / "zip/return.pdf", "-"}))})
        EXPECT_THAT(text, AllOf(HasSubstr("MT2041X0017"), Not(HasSubstr("node07")), Not(HasSubstr("gpu31")),
                                Not(HasSubstr("leaf1"))));
}

TEST_F(OneReturn, BadInputChangesNothing)
{
    const std::string before = contentOf(a);
    for (auto [arguments, words] : std::vector<std::pair<std::vector<std::string>, const char*>>{
             {{cured, practice}, "no part to return"},
             {{a, b, "--part", "nic"}, "returns another part"},
             {{a, dir.write("notes.ltcase", "my notes\n")}, "not a LinkTriage case"},
             {{a, b, "--set", "cable_serial=X1234"}, "the same serial number"},
             {{a, b, "--photo", "label.jpg"}, "belongs to one case"},
             {{a, b, "--set", "return_state=lost"},
              "Choose to_request, requested, shipped, replaced or rejected."},
             {{a, "--set", "return_state=Sent"}, "not a state of a return"}}) {
        arguments.insert(arguments.end(), {"-o", pdf, "--set", "ticket=New"});
        const Finished refused = report(arguments);
        EXPECT_EQ(refused.status, 2) << words;
        EXPECT_THAT(refused.err, HasSubstr(words));
    }
    EXPECT_EQ(contentOf(a), before);
    EXPECT_FALSE(std::filesystem::exists(pdf));
}

TEST_F(OneReturn, HistoryFollowsTheReturn)
{
    EXPECT_EQ(listed("node07")["return_state"], "to_request");
    EXPECT_TRUE(listed("node07").at("rma_number").is_null());
    for (const char* id : {"C3", "P4"})
        EXPECT_TRUE(
            listed(id + std::string(id[0] == 'C' ? " node09" : " node02")).at("return_state").is_null());
    const Finished done =
        report({a, b, "-o", dir / "r.txt", "--set", "rma_number=R-9", "--set", "return_state=shipped"});
    EXPECT_THAT(done.err, Not(HasSubstr("usual fields")));
    EXPECT_EQ(listed("gpu31")["return_state"], "shipped");
    EXPECT_EQ(listed("gpu31")["rma_number"], "R-9");
}

TEST_F(OneReturn, TheVendorsCopyStartsWithTheSymptomAndHasNoHouseNotes)
{
    std::string journal = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/format-1/live.ltcase");
    const auto file = dir.write("live.ltcase", journal);
    const std::vector<std::string> fields{"--set", "symptom=Jobs hang", "--set", "return_state=requested"};
    const auto flat = [&](const std::vector<std::string>& options) {
        return std::regex_replace(pdfTextOf(file, options), std::regex("\\s+"), " ");
    };
    const std::string vendors = flat(fields);
    EXPECT_TRUE(std::regex_search(
        vendors.substr(0, 400),
        std::regex("Symptom Reported: \"Jobs hang\"\\. \\d+ errors.* First seen 20\\d\\d-.* is faulty")))
        << vendors;
    const std::string sites = flat({"--site-copy"});
    for (const char* note :
         {"Update the records", "not checked against the standard", "What to do", "return_state"}) {
        EXPECT_THAT(sites, HasSubstr(note));
        EXPECT_THAT(vendors, Not(HasSubstr(note)));
    }
}

} // namespace
} // namespace lt::test
