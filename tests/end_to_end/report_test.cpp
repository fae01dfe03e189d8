#include "cli_session.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

class ReportCommand : public testing::Test {
protected:
    /// A case with a bad switch port.
    std::filesystem::path newCase(const char* name) const
    {
        return dir.write(name, contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/case-format-1.jsonl"));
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

} // namespace
} // namespace lt::test
