#include "cli_session.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

class ReportCommand : public testing::Test {
protected:
    /// A case with a bad switch port.
    std::filesystem::path newCase(const char* name, bool practice = false) const
    {
        std::string journal = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl");
        const std::string mark = R"("practice":{"scenario":"bad-port","seed":3},)";
        return dir.write(name, practice ? journal : journal.erase(journal.find(mark), mark.size()));
    }

    Finished report(std::vector<std::string> arguments) const
    {
        arguments.insert(arguments.begin(), {cli, "report"});
        return run(arguments, {}, {{"XDG_CONFIG_HOME", dir / "settings"}, {"DISPLAY", ""}});
    }

    ScratchDir dir;
    std::filesystem::path out = dir / "out.txt";
};

TEST_F(ReportCommand, RemembersTheSiteOnlyWhenAsked)
{
    const auto first = newCase("first");
    EXPECT_THAT(report({first, "-o", out, "--set", "ship_to=Dock 4"}).err,
                testing::HasSubstr("Still missing: "));
    EXPECT_FALSE(std::filesystem::exists(dir / "settings"));
    EXPECT_EQ(report({first, "-o", out, "--set", "rma_number=R1", "--remember"}).status, 0);

    EXPECT_THAT(report({newCase("second"), "-o", out}).err,
                testing::HasSubstr("remembered details: ship_to."));
    EXPECT_THAT(contentOf(out),
                testing::AllOf(testing::HasSubstr("Ship to: Dock 4"), testing::HasSubstr("RMA number: ___")));
}

TEST_F(ReportCommand, TheAttachedCaseAloneMakesTheReportAgain)
{
    const auto vendor =
        dir.write("vendor.json", contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/template-format-1.json"));
    const auto original = newCase("case");
    const std::vector<std::string> arguments{original,
                                             "-o",
                                             dir / "ré=port\n%1.pdf",
                                             "--mask",
                                             "--keep-photos",
                                             "--part",
                                             "switch_port",
                                             "--template",
                                             vendor,
                                             "--set",
                                             "account=A-9",
                                             "--photo",
                                             std::string(LINKTRIAGE_SOURCE_DIR) +
                                                 "/resources/linktriage.png=On node02"};
    const Finished written = report(arguments);
    ASSERT_EQ(written.status, 0) << written.err;
    EXPECT_THAT(written.err, testing::HasSubstr("host-A stands for node02."));
    const std::string once = contentOf(original);
    EXPECT_EQ(report(arguments).status, 0);
    EXPECT_EQ(contentOf(original), once) << "the same command adds nothing twice";

    std::filesystem::remove(vendor);
    run({"pdfdetach", "-savefile", "case.jsonl", "-o", dir / "received", arguments[2]});
    ASSERT_EQ(report({dir / "received", "-o", out, "--set", "rma_number=R-77"}).status, 0);
    for (const char* words : {"switch-A port 2 is faulty.", "== Demande de retour ==", "Compte: A-9",
                              "RMA number: R-77", "UTC: On host-A"})
        EXPECT_THAT(contentOf(out), testing::HasSubstr(words));
}

TEST_F(ReportCommand, BadInputChangesNothing)
{
    const auto file = newCase("case");
    const std::string before = contentOf(file);
    for (const auto& [option, value, words] : {std::tuple{"--template", "acme", "no template"},
                                               {"--part", "cable", "Choose switch_port."},
                                               {"--photo", file.c_str(), "as a picture"},
                                               {"--remove-photo", "5", "no photo 5"}}) {
        const Finished refused = report({file, "-o", out, "--set", "ticket=New", option, value});
        EXPECT_EQ(refused.status, 2) << option;
        EXPECT_THAT(refused.err, testing::HasSubstr(words));
    }
    EXPECT_EQ(contentOf(file), before);
    EXPECT_FALSE(std::filesystem::exists(out));
}

TEST_F(ReportCommand, AWriteThatFailsHalfWayLeavesTheOldReport)
{
    const auto file = newCase("case");
    const auto pdf = dir.write("reports/rma.pdf", "the old one");
    const Finished full = run({"sh", "-c", R"(ulimit -f 8; exec "$0" report "$1" -o "$2")", cli, file, pdf},
                              {}, {{"XDG_CONFIG_HOME", dir / "settings"}});
    EXPECT_EQ(full.status, 1) << full.err;
    EXPECT_EQ(contentOf(pdf), "the old one");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir / "reports"), {}), 1);
}

TEST_F(ReportCommand, APracticeCaseRemembersNothing)
{
    const Finished done =
        report({newCase("case", true), "-o", out, "--set", "contract=Made up", "--remember"});
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, testing::HasSubstr("Nothing is remembered"));
    EXPECT_FALSE(std::filesystem::exists(dir / "settings"));
}

TEST_F(ReportCommand, MaskingIsRemembered)
{
    const auto file = newCase("case");
    const auto showsNames = [&](std::vector<std::string> options) {
        options.insert(options.end(), {file, "-o", out});
        EXPECT_EQ(report(options).status, 0);
        return contentOf(out).find("node02") != std::string::npos;
    };
    EXPECT_FALSE(showsNames({"--mask", "--remember"}));
    EXPECT_FALSE(showsNames({"--remember"}));
    EXPECT_TRUE(showsNames({"--no-mask"}));
    EXPECT_FALSE(showsNames({}));
    EXPECT_TRUE(showsNames({"--no-mask", "--remember"}));
    EXPECT_TRUE(showsNames({}));
}

TEST_F(ReportCommand, DeletedTextIsInNoAttachment)
{
    const auto file = newCase("case");
    ASSERT_EQ(report({file, "-o", out, "--set", "notes=BMC password is hunter2"}).status, 0);
    ASSERT_EQ(report({file, "-o", dir / "a.zip", "--set", "notes="}).status, 0);
    outputOf(run({"unzip", dir / "a.zip", "-d", dir / "zip"}));
    outputOf(run({"pdfdetach", "-savefile", "case.jsonl", "-o", dir / "received", dir / "zip/report.pdf"}));
    EXPECT_EQ(contentOf(dir / "received"), contentOf(dir / "zip/case.jsonl"));
    EXPECT_THAT(contentOf(dir / "received"),
                testing::AllOf(testing::HasSubstr("HD-1042"), testing::Not(testing::HasSubstr("hunter2"))));
}

TEST_F(ReportCommand, NeverReplacesWhatItReadsOrACaseOrAReadOnlyFile)
{
    const auto file = newCase("case");
    const std::string before = contentOf(file);
    const auto vendor = dir.write("vendor.json", outputOf(run({cli, "templates", "hpe"})));
    const auto readOnly = dir.write("ro.txt", "Mine");
    std::filesystem::permissions(readOnly, std::filesystem::perms{0444});
    for (const auto& precious : {vendor, readOnly, newCase("other.json"),
                                 dir.write("settings/linktriage/inventory.csv", "Host,Rack\n")}) {
        const std::string content = contentOf(precious);
        const Finished refused = report({file, "--template", vendor, "-o", precious});
        EXPECT_EQ(refused.status, 2) << precious;
        EXPECT_THAT(refused.err, testing::HasSubstr("left as it is"));
        EXPECT_EQ(contentOf(precious), content);
    }
    EXPECT_EQ(contentOf(file), before);
}

} // namespace
} // namespace lt::test
