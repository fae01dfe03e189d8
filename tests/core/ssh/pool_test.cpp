#include "client.h"

#include <fmt/core.h>

#include <atomic>
#include <future>

namespace lt::ssh {
namespace {

/// Someone on a thread of their own, who answers once the test says how.
class Visitor : public Prompter {
public:
    Visitor(const std::filesystem::path& config, std::shared_future<std::optional<std::string>> answer)
        : m_answer(std::move(answer)), m_outcome(std::async(std::launch::async, [this, config] {
              auto session = Session::open("node", config, *this, cancellation);
              const auto result = session ? session->run("printf ok") : failure(session.error());
              return result ? result->out : result.error().text();
          }))
    {
    }

    std::string outcome() { return m_outcome.get(); }

    std::optional<std::string> ask(const Prompt&) override
    {
        ++questions;
        return m_answer.get();
    }
    void waitsForLogin(const std::string& host) override { waits = host == "node"; }

    Cancellation cancellation;
    std::atomic<int> questions = 0;
    std::atomic<bool> waits = false;

private:
    std::shared_future<std::optional<std::string>> m_answer;
    std::future<std::string> m_outcome;
};

/// A node that wants a key and then a second factor.
class SharedLogins : public testing::Test {
protected:
    using Answer = std::promise<std::optional<std::string>>;

    /// Someone who would answer every question.
    Client& user() { return users.emplace_back(lab, std::deque(9, lab.password())); }
    Session open(Client& client, const std::string& host = "node") const
    {
        return orThrow(Session::open(host, config, client, client.cancellation));
    }
    void configure(const std::string& lines) const
    {
        files.write("config", lines + "\n" + contentOf(lab.sshConfig()));
    }

    std::size_t logins() const { return countOf("Accepted keyboard-interactive", lab.log()); }
    std::size_t questions() const
    {
        std::size_t count = 0;
        for (const Client& client : users)
            count += client.asked.size();
        return count;
    }

    static std::string echo(Channel& cat, const std::string& text)
    {
        const auto back = cat.write(text).and_then([&] { return cat.read(forEver); });
        return back ? back->bytes : back.error().text();
    }

    SshdLab lab{"UsePAM yes\nKbdInteractiveAuthentication yes\n"
                "AuthenticationMethods publickey,keyboard-interactive"};
    test::ScratchDir files;
    std::filesystem::path config = files.write("config", contentOf(lab.sshConfig()));
    std::deque<Client> users;
};

TEST_F(SharedLogins, OneIsAskedWhileTheOthersWaitAndSaySo)
{
    Answer answer;
    const auto typed = answer.get_future().share();
    Visitor first(config, typed);
    EXPECT_TRUE(test::eventually([&] { return first.questions == 1; }));
    std::deque<Visitor> others;
    for (int i = 0; i < 5; ++i)
        others.emplace_back(config, typed);
    for (Visitor& other : others)
        EXPECT_TRUE(test::eventually([&] { return other.waits.load(); }));
    answer.set_value(lab.password());
    EXPECT_EQ(first.outcome(), "ok");
    for (Visitor& other : others) {
        EXPECT_EQ(other.outcome(), "ok");
        EXPECT_EQ(other.questions, 0);
    }
    EXPECT_EQ(logins(), 1);
}

TEST_F(SharedLogins, TheQuestionMovesOnWhenItIsDeclinedOrCancelled)
{
    for (const bool cancel : {false, true}) {
        const auto own = files.write(cancel ? "cancelled" : "declined", contentOf(config));
        Answer firstAnswer;
        Answer secondAnswer;
        secondAnswer.set_value(lab.password());
        Visitor first(own, firstAnswer.get_future());
        EXPECT_TRUE(test::eventually([&] { return first.questions == 1; }));
        Visitor second(own, secondAnswer.get_future());
        EXPECT_TRUE(test::eventually([&] { return second.waits.load(); }));
        if (cancel)
            first.cancellation.cancel();
        firstAnswer.set_value(cancel ? std::optional(lab.password()) : std::nullopt);
        EXPECT_THAT(first.outcome(), HasSubstr(cancel ? "cancelled" : "no answer was given"));
        EXPECT_EQ(second.outcome(), "ok");
        EXPECT_EQ(second.questions, 1);
    }
    EXPECT_EQ(logins(), 2);
}

TEST_F(SharedLogins, ARefusalIsNotRepeatedByThoseWhoWaited)
{
    Answer answer;
    const auto typed = answer.get_future().share();
    Visitor first(config, typed);
    EXPECT_TRUE(test::eventually([&] { return first.questions == 1; }));
    Visitor second(config, typed);
    EXPECT_TRUE(test::eventually([&] { return second.waits.load(); }));
    answer.set_value("wrong");
    for (Visitor* each : {&first, &second})
        EXPECT_THAT(each->outcome(), StartsWith("node: the login as tech was refused"));
    EXPECT_EQ(second.questions, 0);
}

TEST_F(SharedLogins, OneOutlivesItsLastUserButNoCommandDoes)
{
    configure("ControlPersist 3");
    {
        auto session = open(user());
        auto cat = orThrow(session.start("echo $$; exec cat"));
        const auto pid = orThrow(cat.read(forEver)).bytes;
        users.back().cancellation.cancel();
        cat = orThrow(open(user(), "tech@alias").start("true"));
        EXPECT_TRUE(test::eventually([&] { return test::allEnded(pid); }));
    }
    EXPECT_EQ(orThrow(open(user()).run("printf ok")).out, "ok");
    EXPECT_EQ(questions(), 1);
    EXPECT_EQ(logins(), 1);

    EXPECT_TRUE(test::eventually([&] { return countOf("Connection closed by", lab.log()) == 1; }))
        << lab.log();
    open(user());
    EXPECT_EQ(questions(), 2);
}

TEST_F(SharedLogins, AFurtherOneIsOpenedOnlyWhenSshdAllowsNoMoreCommands)
{
    std::vector<std::future<Channel>> starting;
    for (int i = 0; i < 24; ++i)
        starting.push_back(std::async(
            std::launch::async, [this, &client = user()] { return orThrow(open(client).start("cat")); }));
    std::vector<Channel> cats;
    for (auto& each : starting)
        cats.push_back(each.get());
    for (std::size_t i = 0; i < cats.size(); ++i)
        EXPECT_EQ(echo(cats[i], std::to_string(i)), std::to_string(i));
    EXPECT_EQ(questions(), 3) << "sshd allows 10 on each";

    // With one place left, which each command must give back in time for the next.
    auto session = open(user());
    while (cats.size() < 29)
        cats.push_back(orThrow(session.start("cat")));
    for (int i = 0; i < 30; ++i)
        ASSERT_EQ(orThrow(session.run("exit 3")).status, 3);
    EXPECT_EQ(logins(), 3);
}

TEST_F(SharedLogins, AllSeeALossAndOneNewLoginServesThem)
{
    std::vector<Channel> cats;
    for (int i = 0; i < 3; ++i)
        cats.push_back(orThrow(open(user(), fmt::format("name{}", i)).start("cat")));
    lab.cut();
    for (int i = 0; i < 3; ++i)
        EXPECT_THAT(problemText(cats[i].read(forEver)),
                    StartsWith(fmt::format("name{}: the SSH connection was lost", i)));
    lab.restart();
    for (Client& client : users)
        EXPECT_EQ(orThrow(open(client).run("printf ok")).out, "ok");
    EXPECT_EQ(questions(), 2);

    lab.strand();
    for (Client& client : users)
        EXPECT_EQ(orThrow(open(client).run("printf ok")).out, "ok");
    EXPECT_EQ(questions(), 3);
}

TEST_F(SharedLogins, OneUsersTroubleIsNotAnothers)
{
    auto calm = orThrow(open(user()).start("cat"));

    // It never reads, and its command never does.
    auto stuck = orThrow(open(user()).start("head -c 8000000 /dev/zero; exec sleep 600"));
    EXPECT_THAT(problemText(stuck.write(std::string(6 << 20, 'x'), Seconds(1))), HasSubstr("timed out"));
    EXPECT_EQ(echo(calm, "1"), "1");

    users.back().cancellation.cancel();
    EXPECT_THAT(problemText(stuck.wait(forEver)), HasSubstr("cancelled"));
    EXPECT_EQ(echo(calm, "2"), "2");

    auto hasty = open(user());
    auto cat = orThrow(hasty.start("cat"));
    lab.freeze();
    for (int i = 0; i < 8; ++i) // each leaves a channel half open, and sshd has 7 places left
        EXPECT_THAT(problemText(hasty.start("cat", Milliseconds(10))), HasSubstr("timed out"));
    hasty.limitSilence(Seconds(1));
    EXPECT_THAT(problemText(cat.read(forEver)), HasSubstr("no answer for 1 s"));
    lab.thaw();
    EXPECT_EQ(echo(calm, "3"), "3");
    EXPECT_EQ(orThrow(open(user()).run("printf ok")).out, "ok");
    EXPECT_EQ(logins(), 1);
}

TEST_F(SharedLogins, ManyThreadsCarryTheirOwnBytesThroughAJumpHost)
{
    configure("Host node\nProxyJump gate");
    std::vector<std::future<bool>> intact;
    for (char letter = 'a'; letter < 'g'; ++letter)
        intact.push_back(std::async(std::launch::async, [this, letter, &client = user()] {
            const std::string bytes(3 << 20, letter);
            return orThrow(open(client).run("cat", bytes)).out == bytes;
        }));
    for (auto& each : intact)
        EXPECT_TRUE(each.get());
    EXPECT_EQ(orThrow(open(user(), "gate").run("printf ok")).out, "ok");
    EXPECT_EQ(logins(), 2) << "the jump host's login also runs commands";
}

TEST_F(SharedLogins, AreNeverSharedAcrossConfigurations)
{
    const auto session = open(user());
    ASSERT_TRUE(Session::open("node", files.write("copy", contentOf(config)), user()));
    EXPECT_EQ(questions(), 2);

    const auto problemWith = [&](const std::string& lines) {
        configure(lines);
        return problemText(Session::open("node", config, user()));
    };
    EXPECT_THAT(problemWith("UserKnownHostsFile /dev/null\nStrictHostKeyChecking yes"),
                HasSubstr("not on record"));
    EXPECT_THAT(problemWith("RevokedHostKeys " + (lab.dir() / "host_ed25519.pub").string()),
                HasSubstr("is revoked"));
    EXPECT_THAT(problemWith("User other"), HasSubstr("the login as other was refused"));
    EXPECT_THAT(problemWith("ProxyCommand true"), HasSubstr("closed the connection"));
    EXPECT_EQ(problemWith(""), "no problem");
    EXPECT_EQ(logins(), 2);
}

} // namespace
} // namespace lt::ssh
