#include "client.h"

#include "ssh/settings.h"

#include <fmt/core.h>

#include <netinet/in.h>

namespace lt::ssh {
namespace {

/// A loopback port that is ours and refuses connections.
class DeafPort {
public:
    DeafPort()
    {
        sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
        socklen_t size = sizeof address;
        auto* generic = reinterpret_cast<sockaddr*>(&address);
        if (::bind(m_socket.get(), generic, size) != 0 || ::getsockname(m_socket.get(), generic, &size) != 0)
            throw std::runtime_error("can't bind a port: " + systemErrorText());
        number = std::to_string(ntohs(address.sin_port));
    }

    std::string number;

private:
    Descriptor m_socket{::socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0)};
};

class Connecting : public testing::Test {
protected:
    SshdLab lab;
    Client client{lab};
};

TEST_F(Connecting, RefusesWhatIsNoHostName)
{
    for (const auto* host :
         {"", "-v", "tech@-v", "a b", "a\nb", "a\x1b", "a;b", "$(a)", "`a`@node", "tech@", "@node"}) {
        const auto session = client.open({}, host);
        EXPECT_THAT(problemText(session), HasSubstr("is not a host name")) << host;
        EXPECT_TRUE(!session && session.error().badInput);
    }
    for (const auto* host :
         {"node02", "root@node02.example", "fe80::1%eth0", "SITE\\tech@node", "tech@site@node"})
        EXPECT_TRUE(checkHostName(host)) << host;
}

TEST_F(Connecting, ABadConfigurationIsBadInput)
{
    const auto missing = Session::open("node", client.files / "missing", client);
    EXPECT_THAT(problemText(missing), AllOf(StartsWith("node: "), HasSubstr("missing")));
    EXPECT_TRUE(!missing && missing.error().badInput);
    const auto misspelt = client.open("Prot 22");
    EXPECT_THAT(problemText(misspelt), HasSubstr("line 1"));
    EXPECT_TRUE(!misspelt && misspelt.error().badInput);
    EXPECT_THAT(client.outcome("MACs umac-64@openssh.com"), HasSubstr("none of the MACs"));
}

TEST_F(Connecting, FollowsIncludeMatchAndTheTypedUser)
{
    const auto included = client.files.write("included", "Match originalhost other\nUser nobody-here\n");
    const auto settings = "BatchMode yes\nInclude " + included.string();
    EXPECT_EQ(client.outcome(settings), "ok");
    EXPECT_THAT(client.outcome(settings, "other"), StartsWith("other: the login as nobody-here was refused"));
    EXPECT_EQ(client.outcome(settings, "tech@other"), "ok");
}

TEST_F(Connecting, ExplainsAnUnknownNameAndAClosedPort)
{
    // An IPv4 address asked for as IPv6 fails without any query to a name server.
    EXPECT_THAT(client.outcome("AddressFamily inet6"),
                StartsWith("node: can't find the address of 127.0.0.1"));
    const DeafPort port;
    EXPECT_THAT(client.outcome("Port " + port.number),
                StartsWith("node: 127.0.0.1 port " + port.number + " refused the connection. Check"));
}

TEST_F(Connecting, AFrozenServerTimesOutOrIsCancelled)
{
    lab.freeze();
    EXPECT_THAT(client.outcome("ConnectTimeout 1"), StartsWith("node: timed out after 1 s"));
    const auto other = shortly([&] { client.cancellation.cancel(); });
    EXPECT_THAT(client.outcome("ConnectTimeout 3600"), StartsWith("node: the connection was cancelled."));
    EXPECT_THAT(client.outcome(), HasSubstr("cancelled"));
}

TEST_F(Connecting, GoesThroughAProxyCommand)
{
    const DeafPort port;
    const auto knownHosts = client.files.write("known", "alias " + contentOf(lab.dir() / "host_ed25519.pub"));
    EXPECT_EQ(
        client.outcome(fmt::format("Port {}\nHostKeyAlias alias\nUserKnownHostsFile {}\n"
                                   "ProxyCommand ssh -F {} -W %h:{} gate",
                                   port.number, knownHosts.string(), lab.sshConfig().string(), lab.port())),
        "ok");
}

TEST_F(Connecting, NeverGoesRoundABrokenProxy)
{
    const DeafPort port;
    EXPECT_THAT(client.outcome("ProxyCommand sh -c 'echo no way to %n >&2'"),
                HasSubstr("said: no way to node"));
    EXPECT_THAT(client.outcome("ProxyCommand true\nProxyUseFdpass yes"), HasSubstr("ProxyUseFdpass"));
    EXPECT_THAT(client.outcome("Host node\nProxyJump gate:" + port.number),
                AllOf(StartsWith("node: jump host gate: "), HasSubstr("refused the connection")));
    EXPECT_THAT(
        client.outcome("Host node\nProxyJump gate\nHostName a\nHost gate\nProxyJump node\nHostName b"),
        HasSubstr("circle"));
    EXPECT_THAT(lab.log(), Not(HasSubstr("Connection from")));
}

TEST_F(Connecting, JumpsThroughSeveralHostsAndAsksForEach)
{
    Client asked(lab, {lab.password()});
    const auto settings = fmt::format(
        "Host node\nProxyJump outer,tech@inner:{}\nHost outer\nPubkeyAuthentication no", lab.port());
    EXPECT_EQ(asked.outcome(settings), "ok");
    ASSERT_THAT(asked.asked, SizeIs(1));
    EXPECT_EQ(asked.asked[0].host, "outer");
    EXPECT_THAT(lab.log(),
                testing::ContainsRegex("server_request_direct_tcpip.*server_request_direct_tcpip"));

    const DeafPort port;
    EXPECT_THAT(client.outcome("Host node\nProxyJump gate\nPort " + port.number),
                StartsWith("node: jump host gate: can't connect to 127.0.0.1 port " + port.number +
                           ". Check that sshd runs"));
}

TEST(Failures, AreToldWithoutLibsshsWords)
{
    const SshdLab lab("AllowTcpForwarding no\nMaxSessions 0");
    Client client(lab);
    EXPECT_THAT(
        client.outcome("ProxyCommand true"),
        StartsWith(
            "node: it closed the connection before the login began. It is reached through a ProxyCommand."));
    EXPECT_THAT(client.outcome("Host node\nProxyJump gate"),
                HasSubstr("Ask its administrator to allow TCP forwarding"));
    auto session = client.session();
    EXPECT_THAT(problemText(session.run("true")), StartsWith("node: it refuses to start a command. Check"));
    lab.cut();
    EXPECT_THAT(problemText(session.run("true")), StartsWith("node: the SSH connection was lost. Check"));

    const SshdLab strict("PubkeyAuthentication no\nMaxAuthTries 1");
    EXPECT_THAT(Client(strict, {"wrong", "wrong"}).outcome(),
                HasSubstr("refused after too many wrong keys or passwords."));
}

TEST_F(Connecting, CancellingReachesThroughAJumpHost)
{
    auto session = client.session("ServerAliveInterval 3600\nHost node\nProxyJump gate");
    lab.freeze();
    const auto other = shortly([&] { client.cancellation.cancel(); });
    EXPECT_THAT(problemText(session.run("true", {}, forEver)), HasSubstr("cancelled"));
}

TEST_F(Connecting, LeavesNoDescriptorOpen)
{
    const auto descriptors = [] {
        return std::distance(std::filesystem::directory_iterator("/proc/self/fd"), {});
    };
    const std::string brief = "ControlPersist 1\n";
    const auto before = descriptors();
    for (int round = 0; round < 3; ++round) {
        EXPECT_EQ(client.outcome(brief + "Host node\nProxyJump gate"), "ok");
        EXPECT_EQ(client.outcome(brief), "ok");
        EXPECT_NE(client.outcome("ProxyCommand true"), "ok");
        EXPECT_NE(client.outcome("User nobody-here"), "ok");
    }
    EXPECT_TRUE(test::eventually([&] { return descriptors() <= before; }));
}

TEST(OldServers, AreReachedWhereTheConfigurationAsks)
{
    const test::ScratchDir keys;
    ASSERT_EQ(test::run({"ssh-keygen", "-q", "-t", "rsa", "-b", "1024", "-N", "", "-f", keys / "rsa"}).status,
              0);
    const std::string old = "KexAlgorithms {0}diffie-hellman-group1-sha1\nHostKeyAlgorithms {0}ssh-rsa\n"
                            "Ciphers {0}aes128-cbc\nMACs {0}hmac-sha1\nPubkeyAcceptedAlgorithms ssh-rsa\n";
    const SshdLab lab(fmt::format(fmt::runtime(old + "HostKey {1}\nAuthorizedKeysFile {1}.pub"), "",
                                  (keys / "rsa").string()));
    Client client(lab);
    const auto known = keys.write("known", "* " + contentOf(keys / "rsa.pub"));
    const auto settings =
        fmt::format("UserKnownHostsFile {}\nIdentityFile {}\n", known.string(), (keys / "rsa").string());
    // libssh keeps the server's list only where it arrives after the greeting.
    EXPECT_THAT(client.outcome(settings),
                AllOf(HasSubstr("no algorithm in common"),
                      testing::AnyOf(HasSubstr("group1-sha1"), HasSubstr("ssh -vv"))));
    EXPECT_EQ(client.outcome(settings + fmt::format(fmt::runtime(old), "+")), "ok");
}

} // namespace
} // namespace lt::ssh
