#include "casefile/case_file.h"
#include "cli_session.h"
#include "labs/sharing_lab.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

/// The helpdesk's next line that holds `words`.
json::Value lineWith(Process& helpdesk, const std::string& words)
{
    std::string seen;
    while (const auto line = helpdesk.readLine()) {
        if (line->find(words) != std::string::npos)
            return json::parse(*line);
        seen += *line + '\n';
    }
    throw std::runtime_error("no line said " + words + ":\n" + seen + helpdesk.errors());
}

TEST(Helpdesk, FollowsAndGuidesACaseThroughACutConnection)
{
    const SharingLab lab;
    const ScratchDir dir;
    CliSession technician({"--demo", "bad-port", "--seed", "1", "--case", dir / "case", "-F", lab.sshConfig(),
                           "--share", "tech@login:" + lab.shared(), "--share-with", ":helpdesk"});
    const json::Value first = technician.next();
    if (technician.progress().find(R"("shared")") == std::string::npos)
        technician.awaitProgress(R"("shared")");
    const std::string folder = std::filesystem::directory_iterator(lab.shared())->path();
    EXPECT_THAT(technician.progress(), HasSubstr(R"("id":"login:)" + folder + '"'));

    const Finished stranger = run({cli, "follow", "stranger@login:" + folder, "-F", lab.sshConfig()});
    EXPECT_EQ(stranger.status, 2);
    EXPECT_THAT(stranger.err, HasSubstr("isn't shared with stranger"));
    const auto listFor = [&](const std::string& user) {
        return json::parse(
            run({cli, "follow", user + "@login:" + lab.shared(), "-F", lab.sshConfig(), "--json"})
                .out)["cases"];
    };
    EXPECT_TRUE(listFor("stranger").empty());
    const json::Value listed = listFor("noc").at(0);
    EXPECT_EQ(listed["address"], "noc@login:" + folder);
    EXPECT_EQ(listed["node"], "node02");
    EXPECT_EQ(listed["state"], "open");
    EXPECT_THAT(run({cli, "follow", "noc@login:" + lab.shared(), "-F", lab.sshConfig()}).out,
                HasSubstr("node02, shared by tech"));
    Process helpdesk(
        {cli, "follow", "noc@login:" + folder, "-F", lab.sshConfig(), "--case", dir / "copy", "--json"});
    EXPECT_EQ(lineWith(helpdesk, R"("progress":"step")")["text"],
              "Step 1: " + first["text"].get<std::string>());
    lineWith(helpdesk, "technician_present");
    helpdesk.writeLine(R"({"note":"Hello"})");
    EXPECT_EQ(technician.awaitProgress("Hello")["author"], "noc");

    // Both go on while the host is away.
    lab.cut();
    lineWith(helpdesk, "sharing_interrupted");
    technician.awaitProgress("sharing_interrupted");
    helpdesk.writeLine(R"({"ask":"fit","part":"nic","unit":1,"text":"We sent you one."})");
    technician.process().writeLine(R"({"note":"Still here"})");
    technician.process().writeLine(R"({"done":true})");
    EXPECT_EQ(technician.next()["step"], 2);
    lab.restart();

    lineWith(helpdesk, "Note from the technician: Still here");
    technician.awaitProgress("noc asks for a step: Fit spare adapter 1. We sent you one.");
    technician.process().writeLine(R"({"accept":true})");
    const json::Value asked = technician.next();
    EXPECT_EQ(asked["part"], "nic");
    EXPECT_EQ(asked["asked_by"], "noc");
    lineWith(helpdesk, R"("progress":"accepted")");
    technician.process().writeLine(R"({"done":true})");

    const json::Value verdict = technician.finish();
    EXPECT_EQ(verdict["parts"].dump(), R"(["switch_port"])");
    EXPECT_EQ(lineWith(helpdesk, R"("verdict":)"), verdict);
    EXPECT_EQ(technician.process().wait(), 0);
    EXPECT_EQ(helpdesk.wait(), 0);
    EXPECT_EQ(contentOf(dir / "copy"), contentOf(dir / "case"));
    EXPECT_EQ(readCase(dir / "case")->messages.size(), 3);
    EXPECT_THAT(pdfTextOf(dir / "copy"), HasSubstr("noc"));
}

TEST(Helpdesk, ACaseEndsAsUsualWhereItCannotBeShared)
{
    const SharingLab lab;
    lab.cut();
    const ScratchDir dir;
    CliSession technician({"--demo", "bad-cable", "--seed", "1", "--case", dir / "case", "-F",
                           lab.sshConfig(), "--share", "tech@login", "--share-with", "noc"});
    EXPECT_EQ(technician.finish()["parts"].dump(), R"(["cable"])");
    EXPECT_THAT(technician.progress(), HasSubstr("The case goes on, but is not shared."));
    EXPECT_EQ(technician.process().wait(), 0);
}

} // namespace
} // namespace lt::test
