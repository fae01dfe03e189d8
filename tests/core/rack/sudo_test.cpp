#include "labs/sshd_lab.h"
#include "support/observer.h"
#include "support/text_search.h"

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::SizeIs;

/// A node with real sudo, whose user has no privileges and a login that talks and echoes its commands.
class Unprivileged : public testing::Test {
protected:
    NodeAccess access(bool sudo, bool useProbe = true) const
    {
        return {.host = "node",
                .sshConfig = lab.sshConfig(),
                .probe = builtProbe,
                .useProbe = useProbe,
                .sudo = sudo};
    }

    void installSiteProbe() const
    {
        std::filesystem::copy_file(builtProbe, lab.dir() / "bin/linktriage-probe");
    }

    static void answer(Observer& seen, const std::vector<std::string>& answers)
    {
        for (const std::string& text : answers) {
            const auto before = seen.questions.size();
            ASSERT_TRUE(seen.until([&] { return seen.questions.size() > before; }));
            seen.rack->answerLogin(text);
        }
    }

    static bool readsAsRoot(Observer& seen)
    {
        EXPECT_TRUE(seen.watch({"lab0"}));
        EXPECT_TRUE(seen.until([&] { return seen.value(End::Near, "port_rcv_errors").has_value(); }));
        return seen.value(End::Near, "symbol_error") == 7;
    }

    /// All that a script prints that shows its user and its input.
    static std::string userOfTool(Observer& seen, bool wantsRoot)
    {
        const auto id = std::to_string(seen.tools.size());
        seen.rack->runTool({id, "id -un; cat", Seconds(30), wantsRoot});
        EXPECT_TRUE(seen.until([&] { return seen.tools.contains(id); }));
        return seen.tools[id].out + seen.tools[id].err + seen.tools[id].failure;
    }

    bool cached() const { return exists(lab.dir() / "home/.cache"); }

    SettingsDir config;
    SshdLab lab{SshdLab::withSudo};
};

TEST_F(Unprivileged, SudoIsLeftAloneUntilAskedForAndItsUseIsExplained)
{
    lab.allowSudo("tech ALL=(root) NOPASSWD: ALL");
    Observer seen(access(false));
    EXPECT_FALSE(readsAsRoot(seen));
    EXPECT_EQ(userOfTool(seen, true), "tech\n");
    EXPECT_THAT(seen.sudoWouldAdd, HasSubstr("the switch's end"));
    EXPECT_EQ(lab.sudoLog(), "");
}

TEST_F(Unprivileged, RootRunsACopyOfItsOwnThatGoesWithTheRack)
{
    lab.allowSudo("tech ALL=(root) NOPASSWD: ALL");
    const auto copies = [&] {
        return run({"find", lab.dir() / "run", "-name", "linktriage*", "-printf", "%U %m,"}).out;
    };
    Observer seen(access(true));
    EXPECT_TRUE(readsAsRoot(seen));
    EXPECT_EQ(userOfTool(seen, true), "root\n");
    EXPECT_EQ(userOfTool(seen, false), "tech\n");
    EXPECT_THAT(seen.questions, IsEmpty());
    EXPECT_EQ(seen.sudoWouldAdd, "");
    EXPECT_EQ(copies(), "0 700,0 700,");
    EXPECT_FALSE(cached());
    seen.rack.reset();
    EXPECT_TRUE(eventually([&] { return copies().empty(); }));
}

TEST_F(Unprivileged, AWrongPasswordIsAskedAgainAndTheRightOneServesEverything)
{
    lab.allowSudo("Defaults log_input, !compress_io, iolog_dir=/run/input\ntech ALL=(root) ALL");
    for (const bool useProbe : {true, false}) {
        Observer seen(access(true, useProbe));
        answer(seen, {"a guess", lab.password()});
        EXPECT_TRUE(readsAsRoot(seen));
        EXPECT_EQ(userOfTool(seen, true), "root\n");
        ASSERT_THAT(seen.questions, SizeIs(2));
        EXPECT_EQ(seen.questions[1].kind, news::LoginQuestion::Kind::Secret);
        EXPECT_EQ(seen.questions[1].text, "That was wrong. sudo on node needs the password of tech:");
    }
    const auto filesWith = [&](const std::string& text) {
        return run({"grep", "-rlF", text, lab.dir() / "log", lab.dir() / "run", lab.dir() / "home"}).out;
    };
    EXPECT_THAT(filesWith("id -un"), HasSubstr("stdin")) << "sudo logs all that root's programs are given";
    EXPECT_EQ(filesWith(lab.password()), "");
}

TEST_F(Unprivileged, EachRefusalIsExplainedAndNotRepeated)
{
    const auto refusal = [&](const std::vector<std::string>& answers) {
        Observer seen(access(true));
        answer(seen, answers);
        return seen.awaitFailure().text();
    };
    EXPECT_THAT(refusal({lab.password()}),
                AllOf(HasSubstr("node: this user is not in sudoers"), HasSubstr("without sudo")));
    EXPECT_EQ(countOf("NOT in sudoers", lab.sudoLog()), 1);
    lab.allowSudo("tech ALL=(root) /bin/true");
    EXPECT_THAT(refusal({lab.password()}), HasSubstr("doesn't let this user run"));
    lab.allowSudo("tech ALL=(root) ALL");
    EXPECT_THAT(refusal({"1", "2", "3"}), HasSubstr("sudo refused the password"));
    EXPECT_THAT(refusal({lab.password() + "\nmore"}), HasSubstr("none was given"));
    lab.allowSudo("Defaults requiretty");
    EXPECT_THAT(refusal({}), HasSubstr("!requiretty"));
}

TEST_F(Unprivileged, ARuleForTheSitesProbeAloneIsEnough)
{
    installSiteProbe();
    lab.allowSudo("tech ALL=(root) NOPASSWD: /usr/local/bin/linktriage-probe");
    Observer seen(access(true));
    EXPECT_TRUE(readsAsRoot(seen));
    EXPECT_EQ(userOfTool(seen, true), "tech\n");
    EXPECT_THAT(seen.progress, Not(testing::Contains(HasSubstr("Uploading"))));
    EXPECT_THAT(seen.questions, IsEmpty());
}

TEST_F(Unprivileged, ASiteCanForbidUploadsAndNameItsProbe)
{
    const auto nearDetail = [&](const std::string& policy, bool sudo = false) {
        config.write("linktriage/probe.json", policy);
        Observer seen(access(sudo));
        EXPECT_TRUE(seen.watch({"lab0"}));
        return seen.detail(Measure::NearCounters);
    };
    EXPECT_THAT(nearDetail(R"({"upload":false})"),
                HasSubstr("no linktriage-probe on the PATH, and probe.json forbids"));
    EXPECT_THAT(nearDetail(R"({"uplaod":false})"), HasSubstr("there is no setting \"uplaod\""));

    const auto own = lab.dir() / "home/the probe";
    std::filesystem::copy_file(builtProbe, own);
    const auto policy = R"({"upload":false,"path":")" + own.string() + "\"}";
    EXPECT_THAT(nearDetail(policy), Not(HasSubstr("probe can't")));
    lab.allowSudo("tech ALL=(root) NOPASSWD: ALL");
    EXPECT_THAT(nearDetail(policy, true), HasSubstr("isn't run as root, since this user could change it"));

    std::filesystem::create_directory(lab.dir() / "home/roots");
    std::filesystem::copy_file(builtProbe, lab.dir() / "home/roots/probe");
    EXPECT_THAT(
        nearDetail(R"({"upload":false,"path":")" + (lab.dir() / "home/roots/probe").string() + "\"}", true),
        HasSubstr("isn't run as root, since this user could change it"));
    EXPECT_FALSE(cached());
}

} // namespace
} // namespace lt::test
