#include "client.h"

#include "ssh/settings.h"

#include <fmt/core.h>

#include <future>

namespace lt::ssh {
namespace {

/// A bastion that wants a password, and behind it a node and a second jump host that take keys.
class Bastion : public testing::Test {
protected:
    static std::string entry(const std::string& names, const SshdLab& lab, const std::string& jump)
    {
        const auto lines = contentOf(lab.sshConfig());
        return fmt::format("Host {}\nProxyJump {}{}", names, jump, lines.substr(lines.find('\n')));
    }

    std::string outcome(Client& client, const std::string& host) const
    {
        auto session = Session::open(host, config, client, client.cancellation);
        const auto result = session ? session->run("printf ok") : failure(session.error());
        return result ? result->out : result.error().text();
    }

    std::size_t loginsAtGate() const { return countOf("Accepted password", gate.log()); }

    SshdLab gate{"PubkeyAuthentication no"};
    SshdLab nodes;
    test::ScratchDir files;
    std::filesystem::path config =
        files.write("config", entry("gate", gate, "none") + entry("deep*", nodes, "gate,inner") +
                                  entry("*", nodes, "gate"));
};

TEST_F(Bastion, OneLoginServesEveryNodeAtOnceAndLater)
{
    std::deque<Client> clients;
    std::vector<std::future<std::string>> outcomes;
    for (const auto* host : {"node01", "node02", "node03", "deep01", "deep02", "deep03"})
        outcomes.push_back(
            std::async(std::launch::async,
                       [&, host, client = &clients.emplace_back(nodes, std::deque{gate.password()})] {
                           return outcome(*client, host);
                       }));
    for (auto& each : outcomes)
        EXPECT_EQ(each.get(), "ok");
    std::size_t questions = 0;
    for (Client& client : clients) {
        questions += client.asked.size();
        client.cancellation.cancel();
    }
    EXPECT_EQ(questions, 1);

    Client later(nodes);
    EXPECT_EQ(outcome(later, "deep01"), "ok");
    EXPECT_EQ(loginsAtGate(), 1);
    EXPECT_EQ(countOf("Accepted publickey", nodes.log()), 2) << "all names lead to one server, by two routes";
}

TEST_F(Bastion, ANodeThatIsDownCostsNoLogin)
{
    Client client(nodes, {gate.password()});
    nodes.cut();
    EXPECT_THAT(outcome(client, "node01"), StartsWith("node01: jump host gate: can't connect to"));
    nodes.restart();
    EXPECT_EQ(outcome(client, "node01"), "ok");
    EXPECT_EQ(loginsAtGate(), 1);
}

TEST_F(Bastion, AConnectionThatDiesOrFallsSilentIsRebuilt)
{
    Client client(nodes, {gate.password(), gate.password(), gate.password()});
    EXPECT_EQ(outcome(client, "deep01"), "ok");
    gate.cut();
    EXPECT_THAT(outcome(client, "deep01"), HasSubstr("refused the connection"));
    gate.restart();
    EXPECT_EQ(outcome(client, "deep01"), "ok");
    gate.strand();
    EXPECT_EQ(outcome(client, "node01"), "ok");
    EXPECT_THAT(client.asked, SizeIs(3));
}

TEST_F(Bastion, AWaitForAnothersLoginCanBeCancelled)
{
    struct SlowTypist : Client {
        using Client::Client;
        std::optional<std::string> ask(const Prompt& prompt) override
        {
            meanwhile();
            return Client::ask(prompt);
        }
        std::function<void()> meanwhile;
    };
    SlowTypist first(nodes, {gate.password()});
    first.meanwhile = [&] {
        Client second(nodes);
        const auto other = shortly([&] { second.cancellation.cancel(); });
        EXPECT_THAT(outcome(second, "node02"), HasSubstr("cancelled"));
        EXPECT_THAT(second.asked, IsEmpty());
    };
    EXPECT_EQ(outcome(first, "node01"), "ok");
}

TEST_F(Bastion, AChangedKeyAtEitherEndStopsTheLoginThere)
{
    Client client(nodes, {gate.password()});
    for (const SshdLab* lab : {&gate, &nodes}) {
        const auto known = contentOf(lab->dir() / "known_hosts");
        ASSERT_TRUE(
            writeFileAtomically(lab->dir() / "known_hosts", "* " + contentOf(lab->dir() / "id_ed25519.pub")));
        EXPECT_THAT(outcome(client, "node01"),
                    StartsWith(lab == &gate ? "node01: jump host gate: its host key has changed"
                                            : "node01: its host key has changed"));
        EXPECT_THAT(lab->log(), AllOf(HasSubstr("KEX"), Not(HasSubstr("userauth-request"))));
        ASSERT_TRUE(writeFileAtomically(lab->dir() / "known_hosts", known));
    }
    EXPECT_EQ(outcome(client, "node01"), "ok");
}

TEST(JumpHosts, SplitIntoHostPortAndEarlierHops)
{
    const auto hop = lastJumpHost("a,b:2,tech@[::1]:2222");
    EXPECT_EQ(hop.host, "tech@::1");
    EXPECT_EQ(hop.port, "2222");
    EXPECT_EQ(hop.jumpHosts, "a,b:2");
    EXPECT_EQ(lastJumpHost("[::1]").host, "::1");
}

} // namespace
} // namespace lt::ssh
