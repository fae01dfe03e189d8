#include "client.h"

#include <csignal>

namespace lt::ssh {
namespace {

void authoriseOnly(const SshdLab& lab, const std::string& key)
{
    ASSERT_TRUE(writeFileAtomically(lab.dir() / "authorized_keys", contentOf(key + ".pub")));
}

/// A private ssh-agent, which denies every confirmation.
class Agent {
public:
    explicit Agent(std::vector<std::string> sshAddArguments)
    {
        m_process.readLine(); // printed once it listens
        if (sshAddArguments.empty())
            return;
        sshAddArguments.insert(sshAddArguments.begin(), "ssh-add");
        EXPECT_EQ(test::run(sshAddArguments, {}, {{"SSH_AUTH_SOCK", m_dir / "agent"}}).status, 0);
    }

    std::string setting() const { return "IdentityAgent " + (m_dir / "agent").string() + "\n"; }

    void freeze() const { m_process.signal(SIGSTOP); }

private:
    test::ScratchDir m_dir;
    test::Process m_process{{"ssh-agent", "-D", "-a", m_dir / "agent"}, {{"SSH_ASKPASS", "/bin/false"}}};
};

TEST(Login, ByEachKindOfKeyWithoutAsking)
{
    const SshdLab lab;
    Client client(lab);
    EXPECT_EQ(client.outcome(), "ok");
    for (const std::string type : {"rsa", "ecdsa"}) {
        authoriseOnly(lab,
                      client.newKey("node-" + type, "", {"-t", type, "-b", type == "rsa" ? "2048" : "256"}));
        EXPECT_EQ(client.outcome("IdentityFile " + (client.files / ("%n-" + type)).string()), "ok");
    }
    EXPECT_THAT(client.asked, IsEmpty());
}

TEST(Login, ByAnEncryptedKeyAskingOnlyForOneTheServerTakes)
{
    const SshdLab lab;
    Client client(lab, {"wrong", "open sesame"});
    const auto useless = client.newKey("useless", "never asked for");
    const auto key = client.newKey("key", "open sesame");
    authoriseOnly(lab, key);
    std::filesystem::remove(useless + ".pub");
    const auto settings = "IdentityFile " + useless + "\nIdentityFile " + key + "\n";
    EXPECT_THAT(client.outcome(settings + "BatchMode yes"), HasSubstr(key + " (it needs a passphrase)"));
    EXPECT_EQ(client.outcome(settings), "ok");
    ASSERT_THAT(client.asked, SizeIs(2));
    EXPECT_EQ(client.asked[1].kind, Prompt::Kind::secret);
    EXPECT_EQ(client.asked[1].text, "That was wrong. Passphrase for key " + key + ":");
}

TEST(Login, ByAnEncryptedPemKeyWithNoPublicHalf)
{
    const SshdLab lab;
    Client client(lab, {"open sesame"});
    const auto key = client.newKey("key", "open sesame", {"-t", "ecdsa", "-m", "PEM"});
    authoriseOnly(lab, key);
    std::filesystem::remove(key + ".pub");
    EXPECT_EQ(client.outcome("IdentityFile " + key), "ok");
}

TEST(Login, ByACertificateBesideItsKey)
{
    const SshdLab lab;
    Client client(lab);
    const auto authority = client.newKey("authority");
    const auto key = client.newKey("key");
    ASSERT_EQ(test::run({"ssh-keygen", "-s", authority, "-I", "test", "-n", "tech", key + ".pub"}).status, 0);
    ASSERT_TRUE(writeFileAtomically(lab.dir() / "authorized_keys",
                                    "cert-authority " + contentOf(authority + ".pub")));
    EXPECT_EQ(client.outcome("IdentityFile " + key), "ok");
}

TEST(Login, ByAgentWithinIdentitiesOnly)
{
    const SshdLab lab("PasswordAuthentication no");
    Client client(lab);
    const auto key = client.newKey("key");
    authoriseOnly(lab, key);
    const Agent agent({client.newKey("other"), key});
    std::filesystem::remove(key);

    EXPECT_EQ(client.outcome(agent.setting()), "ok");
    const auto only = agent.setting() + "IdentitiesOnly yes\nIdentityFile ";
    EXPECT_THAT(client.outcome(only + (client.files / "other").string()),
                HasSubstr("Tried 1 key from the agent"));
    EXPECT_EQ(client.outcome(only + key + ".pub"), "ok");
}

TEST(Login, GoesOnWithoutAMissingAgentAndCancelsAHungOne)
{
    const SshdLab lab;
    Client client(lab);
    EXPECT_EQ(client.outcome("IdentityAgent " + (client.files / "gone").string()), "ok");
    const Agent agent({});
    EXPECT_EQ(client.outcome(agent.setting()), "ok");
    agent.freeze();
    const auto other = shortly([&] { client.cancellation.cancel(); });
    EXPECT_THAT(client.outcome(agent.setting()), HasSubstr("cancelled"));
}

TEST(Login, GoesOnWhenTheAgentWillNotSign)
{
    const SshdLab lab;
    const Agent agent({"-c", lab.dir() / "id_ed25519"});
    EXPECT_EQ(Client(lab).outcome(agent.setting()), "ok");
}

TEST(Login, AConnectionLostDuringAQuestionIsReported)
{
    struct SlowTypist : Client {
        explicit SlowTypist(const SshdLab& server) : Client(server), lab(server) {}
        std::optional<std::string> ask(const Prompt&) override
        {
            lab.cut();
            return lab.password();
        }
        const SshdLab& lab;
    };
    const SshdLab lab("PubkeyAuthentication no");
    EXPECT_THAT(SlowTypist(lab).outcome(), StartsWith("node: the login as tech was broken off"));
}

TEST(Login, ByPasswordAtTheSecondAttempt)
{
    const SshdLab lab("PubkeyAuthentication no");
    Client client(lab, {"wrong", lab.password()});
    EXPECT_EQ(client.outcome(), "ok");
    ASSERT_THAT(client.asked, SizeIs(2));
    EXPECT_EQ(client.asked[0].kind, Prompt::Kind::secret);
    EXPECT_EQ(client.asked[1].text, "That was refused. Password for tech@node:");
}

TEST(Login, ARefusalSaysWhatWasTriedAndKeepsTheSecret)
{
    const SshdLab lab;
    Client client(lab, {"guess-1", "guess-2", "guess-3", lab.password()});
    authoriseOnly(lab, client.newKey("unconfigured"));
    EXPECT_THAT(client.outcome("BatchMode yes"), HasSubstr("Couldn't use password (BatchMode is on)"));
    EXPECT_THAT(client.outcome("PasswordAuthentication no"), HasSubstr("was refused"));
    EXPECT_THAT(client.asked, IsEmpty());
    EXPECT_THAT(client.outcome(), AllOf(StartsWith("node: the login as tech was refused. Tried key " +
                                                   (lab.dir() / "id_ed25519").string() +
                                                   " and password. The server takes publickey or password."),
                                        Not(HasSubstr("guess"))));

    Client declining(lab);
    EXPECT_THAT(declining.outcome(), HasSubstr("password (no answer was given)"));
    EXPECT_THAT(declining.asked, SizeIs(1));
}

TEST(Login, WhatIsOutOfReachIsNamedWithAWayRound)
{
    const SshdLab lab("HostbasedAuthentication yes\nPasswordAuthentication no\nAuthorizedKeysFile /dev/null");
    Client client(lab);
    const auto token = client.files.write("id_ed25519_sk", "");
    client.files.write("id_ed25519_sk.pub", "sk-ssh-ed25519@openssh.com AAAA\n");
    EXPECT_THAT(client.outcome("IdentityFile " + token.string()),
                AllOf(HasSubstr("ssh-add " + token.string()), HasSubstr("ssh-copy-id")));
}

TEST(Login, ByTwoRoundsOfQuestions)
{
    const SshdLab lab(
        "UsePAM yes\nKbdInteractiveAuthentication yes\nAuthenticationMethods keyboard-interactive");
    Client client(lab, {lab.password(), "314159"});
    const auto codes = client.files.write("codes", "tech:314159:sshd\n");
    const auto stack = contentOf(lab.dir() / "pam/sshd");
    ASSERT_TRUE(writeFileAtomically(lab.dir() / "pam/sshd", stack + stack.substr(0, stack.find("passdb=")) +
                                                                "passdb=" + codes.string() + " echo\n"));
    EXPECT_EQ(client.outcome(), "ok") << lab.log();
    ASSERT_THAT(client.asked, SizeIs(2));
    EXPECT_EQ(client.asked[0].kind, Prompt::Kind::secret);
    EXPECT_EQ(client.asked[1].kind, Prompt::Kind::text);
}

TEST(Login, ARefusalQuotesTheServersReason)
{
    const std::string reason = "Access denied by pam_slurm_adopt: you have no active jobs on this node";
    for (const std::string method : {"publickey", "keyboard-interactive"}) {
        const SshdLab lab("UsePAM yes\nKbdInteractiveAuthentication yes\nAuthenticationMethods " + method);
        ASSERT_TRUE(writeFileAtomically(lab.dir() / "pam/sshd", contentOf(lab.dir() / "pam/sshd") +
                                                                    "account optional pam_echo.so " + reason +
                                                                    "\naccount required pam_deny.so\n"));
        Client client(lab, {lab.password()});
        EXPECT_THAT(client.outcome(), AllOf(HasSubstr('"' + reason + '"'), HasSubstr("exempt"),
                                            Not(HasSubstr("authorized_keys"))))
            << method;
    }
}

TEST(Login, ByKeyThenKeyboardInteractive)
{
    const SshdLab lab("UsePAM yes\nKbdInteractiveAuthentication yes\n"
                      "AuthenticationMethods publickey,keyboard-interactive");
    Client client(lab, {"wrong", lab.password()});
    EXPECT_EQ(client.outcome(), "ok") << lab.log();
    ASSERT_THAT(client.asked, SizeIs(2));
    EXPECT_EQ(client.asked[0].kind, Prompt::Kind::secret);
    EXPECT_EQ(client.asked[0].text, "(tech@node) Password:");
    EXPECT_THAT(client.outcome(), HasSubstr("keyboard-interactive (no answer was given)"));
}

} // namespace
} // namespace lt::ssh
