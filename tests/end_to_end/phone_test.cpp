#include "cli_session.h"
#include "support/phone_technician.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

TEST(ByPhone, TakesACaseToAReportAndIntoTheHistory)
{
    const ScratchDir dir;
    const std::string caseFile = dir / "cases/first.ltcase";
    std::filesystem::create_directory(dir / "cases");
    const std::vector<std::string> arguments{"node02",
                                             "--by-phone",
                                             "infiniband",
                                             "--device",
                                             "mlx5_0",
                                             "--spare-ports",
                                             "1",
                                             "--case",
                                             caseFile,
                                             "--inventory",
                                             std::string(LINKTRIAGE_SOURCE_DIR) +
                                                 "/tests/fixtures/inventory.csv",
                                             "--settings",
                                             dir.write("settings.json", quickPhoneSettings)};
    PhoneTechnician person(Unit{Part::Cable}, End::Far, 50);
    std::optional<CliSession> session(arguments);
    std::string asked;
    json::Value line;
    while (line = session->next(), !line.contains("verdict")) {
        asked += line.dump() + '\n';
        // The program is killed, and the next shift takes over.
        if (line["step"] == 6 && asked.find("taken over") == std::string::npos) {
            asked += "taken over\n";
            session.emplace(arguments);
            continue;
        }
        const std::string typed = person.perform(CliSession::stepIn(line), steadyNow());
        session->process().writeLine(typed.empty() ? R"({"done":true})" : R"({"text":")" + typed + "\"}");
    }
    EXPECT_EQ(line["parts"].dump(), R"(["cable"])") << asked;
    EXPECT_EQ(session->process().wait(), 0);
    EXPECT_THAT(asked, HasSubstr(R"("command":"perfquery -C mlx5_0 -P 1")"));
    EXPECT_THAT(asked, HasSubstr("Read the error counters of leaf1 port 2."));
    EXPECT_THAT(asked, HasSubstr("node02 is in rack R12, U7"));

    const std::string report =
        pdfTextOf(caseFile, {"--set", "cable_serial=MT2041X0017", "--set", "ticket=HD-77"});
    EXPECT_THAT(report, HasSubstr("MT2041X0017"));
    EXPECT_THAT(report, HasSubstr("by phone"));

    const auto found = [&](const std::string& word) {
        return json::parse(run({cli, "history", word, "--folder", dir / "cases", "--json"}).out)["cases"];
    };
    EXPECT_EQ(found("hd-77").at(0)["condemned"].dump(), R"(["cable MT2041X0017"])");
    EXPECT_EQ(found("node03").size(), 0);
    const Finished overSsh = run({cli, "diagnose", "node02", "--case", caseFile});
    EXPECT_EQ(overSsh.status, 2);
    EXPECT_THAT(overSsh.err, HasSubstr("node02 --by-phone infiniband"));
}

} // namespace
} // namespace lt::test
