// Two programs at work on one switch of the ibsim lab, with their cases in one folder.

#include "cli_session.h"
#include "support/scratch_dir.h"
#include "support/scripted_technician.h"

#include <gmock/gmock.h>

#include <csignal>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// node01 and node02 are on ports 1 and 2 of leaf1, and both ports are bad.
class TwoCases : public testing::Test {
protected:
    TwoCases() { dir.write("settings.json", quickSettings); }

    std::vector<std::string> arguments(const std::string& node, const std::string& file) const
    {
        return {node, "-F", lab.sshConfig(), "--case", dir / file, "--settings", dir / "settings.json"};
    }

    static void sayDone(CliSession& session) { session.process().writeLine(R"({"done":true})"); }

    /// Obeys up to the first step that is wanted, and returns that one undone.
    static Step obeyUntil(CliSession& session, IbsimTechnician& hands, bool (*wanted)(const Step&))
    {
        for (;; sayDone(session)) {
            const auto line = session.next();
            if (line.contains("verdict"))
                throw std::runtime_error("the case ended early: " + line.dump());
            Step step = CliSession::stepIn(line);
            if (wanted(step))
                return step;
            hands.perform(step);
        }
    }

    static bool isPull(const Step& step) { return step.physical(); }
    static bool isMove(const Step& step) { return step.port.has_value(); }

    IbsimLab lab;
    SettingsDir dir;
    const IbsimTechnician::Fault badPort{Unit{Part::SwitchPort}, {End::Far}};
    IbsimTechnician atNode01{lab, {badPort}, {R"("node01"[1])", "leaf1", 1}};
    IbsimTechnician atNode02{lab, {badPort}};
};

TEST_F(TwoCases, AreNeverSentToTheSamePortEvenAfterOneWasKilled)
{
    std::optional<CliSession> first(std::in_place, arguments("node01", "first"));
    const Step firstMove = obeyUntil(*first, atNode01, isMove);
    first->process().signal(SIGKILL);
    first->process().wait();

    CliSession second(arguments("node02", "second"));
    const Step secondMove = obeyUntil(second, atNode02, isMove);
    ASSERT_NE(secondMove.port, firstMove.port);

    first.emplace(arguments("node01", "first"));
    EXPECT_EQ(CliSession::stepIn(first->next()).port, firstMove.port);
    atNode01.perform(firstMove);
    sayDone(*first);
    const auto firstVerdict = first->finish([&](const Step& step) { atNode01.perform(step); });
    atNode02.perform(secondMove);
    sayDone(second);
    const auto secondVerdict = second.finish([&](const Step& step) { atNode02.perform(step); });
    for (const auto& verdict : {firstVerdict, secondVerdict})
        EXPECT_EQ(verdict["parts"], json::Value::array({"switch_port"})) << verdict;
    EXPECT_THAT(first->progress() + second.progress(), Not(HasSubstr("wrong-cable")));
}

TEST_F(TwoCases, APullThatOneAsksForRaisesNoAlarmInTheOther)
{
    CliSession first(arguments("node01", "first"));
    CliSession second(arguments("node02", "second"));
    obeyUntil(first, atNode01, isPull);
    obeyUntil(second, atNode02, isPull);

    lab.console({R"(Unlink "node01"[1])"});
    std::this_thread::sleep_for(Seconds(3));
    lab.console({R"(Link "node01"[1] "leaf1"[1])", R"(Unlink "leaf1"[8])"});
    // Nobody asked for the second pull, and its alarm shows that the switch was being watched.
    EXPECT_THAT(second.awaitProgress(R"("wrong-cable")").value("text", ""), HasSubstr("leaf1 port 8"));
}

TEST_F(TwoCases, ASecondCaseOnALinkWaitsUntilTheFirstIsGone)
{
    CliSession first(arguments("node02", "first"));
    obeyUntil(first, atNode02, isPull);
    CliSession second(arguments("node02", "second"));
    second.awaitProgress("which works on this link");
    EXPECT_THAT(second.progress(), Not(HasSubstr("Trial 1")));

    first.process().signal(SIGKILL);
    obeyUntil(second, atNode02, isPull);
    CliSession again(arguments("node02", "first"));
    again.awaitProgress("which works on this link");
    EXPECT_THAT(contentOf(dir / "first"), HasSubstr(R"({"event":"withdrawn")"));
}

} // namespace
} // namespace lt::test
