#include "client.h"

#include "ssh/known_hosts.h"

namespace lt::ssh {
namespace {

class HostKeys : public testing::Test {
protected:
    SshdLab lab;
    Client client{lab, {"yes"}};
    std::string name = "[127.0.0.1]:" + std::to_string(lab.port());
    std::string realKey = contentOf(lab.dir() / "host_ed25519.pub");
    std::string otherKey = contentOf(lab.dir() / "id_ed25519.pub");
    std::filesystem::path file = client.files / "known hosts";

    /// Writes the known_hosts file and returns the ssh_config line that names it.
    std::string knowing(const std::string& lines) const
    {
        client.files.write(file.filename(), lines);
        return "UserKnownHostsFile \"" + file.string() + "\"\n";
    }
};

TEST_F(HostKeys, AnUnknownKeyIsShownAndRecordedOnceTrusted)
{
    const auto settings = knowing("# no line break after this");
    EXPECT_EQ(client.outcome(settings), "ok");
    EXPECT_EQ(client.outcome(settings), "ok");
    ASSERT_THAT(client.asked, SizeIs(1));
    EXPECT_EQ(client.asked[0].kind, Prompt::Kind::trustHostKey);
    const auto listing = test::run({"ssh-keygen", "-lf", lab.dir() / "host_ed25519.pub"}).out;
    EXPECT_THAT(client.asked[0].text, HasSubstr(listing.substr(listing.find("SHA256:"), 50)));
    EXPECT_EQ(test::run({"ssh-keygen", "-F", name, "-f", file}).status, 0);
}

TEST_F(HostKeys, AnUnknownKeyIsRefusedUnlessTrusted)
{
    const auto settings = knowing("@cert-authority * " + otherKey);
    EXPECT_THAT(Client(lab).outcome(settings),
                AllOf(HasSubstr("not trusted"), HasSubstr("shows no certificate")));
    EXPECT_THAT(Client(lab, {"no"}).outcome(settings), HasSubstr("not trusted"));
    EXPECT_THAT(client.outcome(settings + "StrictHostKeyChecking yes"),
                HasSubstr("StrictHostKeyChecking is on"));
    EXPECT_THAT(client.outcome(settings + "BatchMode yes"), HasSubstr("BatchMode"));
    EXPECT_THAT(client.asked, IsEmpty());
    EXPECT_EQ(contentOf(file), "@cert-authority * " + otherKey);
    expectNoLoginAttempt(lab);
}

TEST_F(HostKeys, TheNullDeviceIsNoFileToRecordThemIn)
{
    for (const std::string nothing : {"/dev/null", "NUL"}) {
        const auto settings = "UserKnownHostsFile " + nothing + "\nStrictHostKeyChecking ";
        EXPECT_EQ(client.outcome(settings + "no"), "ok");
        EXPECT_THAT(client.outcome(settings + "yes"), HasSubstr("to a known_hosts file"));
    }
}

TEST_F(HostKeys, AcceptNewRecordsAHashedNameThatOpenSshFinds)
{
    EXPECT_EQ(client.outcome(knowing("") + "StrictHostKeyChecking accept-new\nHashKnownHosts yes"), "ok");
    EXPECT_THAT(client.asked, IsEmpty());
    EXPECT_THAT(contentOf(file), StartsWith("|1|"));
    EXPECT_EQ(test::run({"ssh-keygen", "-F", name, "-f", file}).status, 0);
}

TEST_F(HostKeys, AChangedKeyIsRefusedWhateverTheConfigurationSays)
{
    const auto settings = knowing("\n" + name + " " + otherKey);
    std::string problem;
    for (const auto* strictness : {"no", "accept-new", "ask", "yes"}) {
        problem = client.outcome(settings + "StrictHostKeyChecking " + strictness);
        EXPECT_THAT(problem,
                    AllOf(StartsWith("node: its host key has changed"), HasSubstr("known hosts line 2")));
    }
    EXPECT_THAT(client.asked, IsEmpty());
    expectNoLoginAttempt(lab);

    const auto mend = problem.substr(problem.find("ssh-keygen -f"));
    ASSERT_EQ(test::run({"sh", "-c", mend}).status, 0);
    EXPECT_EQ(client.outcome(settings), "ok");
}

TEST_F(HostKeys, AServerWithoutTheRecordedTypeCountsAsChanged)
{
    const auto recorded = contentOf(client.newKey("p384", "", {"-t", "ecdsa", "-b", "384"}) + ".pub");
    EXPECT_THAT(client.outcome(knowing(name + " " + recorded) + "StrictHostKeyChecking no"),
                HasSubstr("has changed"));
    expectNoLoginAttempt(lab);
}

TEST_F(HostKeys, ARevokedKeyIsRefusedThoughOnRecord)
{
    EXPECT_THAT(
        client.outcome(knowing(name + " " + realKey + "@revoked * " + realKey) + "StrictHostKeyChecking no"),
        HasSubstr("is revoked in " + file.string() + " line 2"));
    const auto revoking = [&](const std::string& key, bool binary) {
        auto list = client.files.write("revoked", key);
        if (binary) {
            list += ".krl";
            EXPECT_EQ(test::run({"ssh-keygen", "-k", "-f", list, client.files / "revoked"}).status, 0);
        }
        return "RevokedHostKeys " + list.string();
    };
    for (const bool binary : {false, true})
        EXPECT_THAT(client.outcome(revoking(realKey, binary)), HasSubstr("is revoked"));
    expectNoLoginAttempt(lab);
    for (const bool binary : {false, true})
        EXPECT_EQ(client.outcome(revoking(otherKey, binary)), "ok");
}

TEST_F(HostKeys, TheRecordedTypeIsAskedFor)
{
    EXPECT_EQ(client.outcome(knowing(name + " " + contentOf(lab.dir() / "host_ecdsa.pub"))), "ok");
    EXPECT_THAT(client.asked, IsEmpty());
}

TEST_F(HostKeys, AreFoundByAliasInAnyFileAndHashed)
{
    knowing("rack7 " + realKey);
    ASSERT_EQ(test::run({"ssh-keygen", "-H", "-f", file}).status, 0);
    const std::string strict = "StrictHostKeyChecking yes\nHostKeyAlias rack7\n";
    const auto quoted = " \"" + file.string() + "\"";
    EXPECT_EQ(client.outcome(strict + "UserKnownHostsFile " + (client.files / "absent").string() + quoted),
              "ok");
    EXPECT_EQ(client.outcome(strict + "GlobalKnownHostsFile" + quoted), "ok");
    EXPECT_THAT(client.outcome(strict), HasSubstr("not on record"));
}

TEST_F(HostKeys, ALineWithoutThePortVouchesButNeverAccuses)
{
    const std::string strict = "StrictHostKeyChecking yes\n";
    EXPECT_THAT(client.outcome(knowing("127.0.0.1 " + otherKey) + strict), HasSubstr("not on record"));
    EXPECT_EQ(client.outcome(knowing("127.0.0.1 " + contentOf(lab.dir() / "host_ecdsa.pub")) + strict), "ok");
}

TEST_F(HostKeys, ComeFromAKnownHostsCommand)
{
    const auto calls = client.files / "calls";
    const auto script = client.files.write("key source", "echo \"$2 $3\" >>" + calls.string() +
                                                             "; echo \"$1 $(cat \"$4\")\"; test -f \"$4\"");
    const auto giving = [&](const char* key) {
        return knowing("") + "StrictHostKeyChecking accept-new\nKnownHostsCommand /bin/sh \"" +
               script.string() + "\" %H %I %t " + (lab.dir() / key).string();
    };
    EXPECT_THAT(client.outcome(giving("id_ed25519.pub")),
                AllOf(HasSubstr("has changed"), HasSubstr("output of KnownHostsCommand")));
    EXPECT_EQ(contentOf(calls), "ORDER NONE\nHOSTNAME ssh-ed25519\n");
    EXPECT_THAT(client.outcome(giving("missing")), HasSubstr("KnownHostsCommand failed (status 1"));
    expectNoLoginAttempt(lab);
    EXPECT_EQ(client.outcome(giving("host_ecdsa.pub")), "ok");
    EXPECT_EQ(contentOf(file), "");
}

TEST_F(HostKeys, AFileThatCannotBeReadOrWrittenIsReported)
{
    EXPECT_THAT(client.outcome("UserKnownHostsFile " + client.files.path().string()),
                HasSubstr("Can't read"));
    EXPECT_THAT(client.outcome("UserKnownHostsFile " + (client.files / "no/such/folder").string()),
                HasSubstr("can't record its host key"));
}

TEST(KnownHosts, PatternsMatchAsInOpenSsh)
{
    const test::ScratchDir dir;
    const auto file =
        dir.write("known", "node0?,!node03 t A\n  *.site,NODE01\tt B comment\r\n[node01]:2 t C\n"
                           "#node01 t D\n|1|bad|hash t E\nnode01 short\n@odd node01 t F\n");
    const auto keysOf = [&](const std::string& name) {
        std::string keys;
        for (const auto& record : recordsIn(orThrow(readKnownHosts({file})), name).keys)
            keys += record.key.base64;
        return keys;
    };
    EXPECT_EQ(keysOf("node01"), "AB");
    EXPECT_EQ(keysOf("node03"), "");
    EXPECT_EQ(keysOf("a.site"), "B");
    EXPECT_EQ(keysOf("[node01]:2"), "C");
    EXPECT_EQ(keysOf("n:2"), "");
}

} // namespace
} // namespace lt::ssh
