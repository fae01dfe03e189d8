#include "base/text.h"
#include "client.h"

#include "ssh/host_certificate.h"
#include "ssh/settings.h"

#include <fmt/core.h>

namespace lt::ssh {
namespace {

/// A server whose third host key, of a type that no client prefers, has a certificate.
class HostCertificates : public testing::Test {
protected:
    HostCertificates()
    {
        for (const auto* name : {"authority", "stranger"})
            keygen({"-t", "ed25519", "-N", "", "-f", keys / name});
        keygen({"-t", "ecdsa", "-b", "384", "-N", "", "-f", keys / "host"});
        sign({"-h", "-n", "rack7,*.site"});
        lab.emplace(fmt::format("HostKey {0}\nHostCertificate {0}-cert.pub", (keys / "host").string()));
        client.emplace(*lab);
    }

    static void keygen(std::vector<std::string> arguments)
    {
        arguments.insert(arguments.begin(), {"ssh-keygen", "-q"});
        const auto made = test::run(arguments);
        ASSERT_EQ(made.status, 0) << made.err;
    }

    /// sshd reads the certificate anew for each connection.
    void sign(std::vector<std::string> options, const char* authority = "authority") const
    {
        options.insert(options.end(), {"-s", keys / authority, "-I", "test", "-z", "7", keys / "host.pub"});
        keygen(std::move(options));
    }

    std::string publicKey(const std::string& name) const { return contentOf(keys / (name + ".pub")); }

    std::string trusting(const std::string& moreLines = {}, const std::string& alias = "rack7") const
    {
        const auto file =
            keys.write("known", "@cert-authority rack*,*.site,127.* " + publicKey("authority") + moreLines);
        return fmt::format("UserKnownHostsFile {}\n{}\n", file.string(),
                           alias.empty() ? "" : "HostKeyAlias " + alias);
    }

    test::ScratchDir keys;
    std::optional<SshdLab> lab;
    std::optional<Client> client;
};

TEST_F(HostCertificates, VouchForAHostWithoutAQuestion)
{
    const auto strict = "StrictHostKeyChecking yes\n";
    EXPECT_EQ(client->outcome(strict + trusting()), "ok");
    EXPECT_EQ(client->outcome(strict + trusting({}, "node02.site")), "ok");
    EXPECT_EQ(client->outcome(strict + trusting("rack7 " + publicKey("stranger"))), "ok")
        << "a reinstalled node";
    EXPECT_EQ(client->outcome(strict + trusting() + "Host node\nProxyJump gate"), "ok");
    EXPECT_EQ(
        client->outcome(strict + trusting() + "HostKeyAlgorithms ecdsa-sha2-nistp384-cert-v01@openssh.com"),
        "ok");
    sign({"-h", "-n", "127.0.0.1", "-V", "-5m:+1h"});
    EXPECT_EQ(client->outcome(strict + trusting({}, "")), "ok") << "a line without the port";
    EXPECT_THAT(client->asked, IsEmpty());
    EXPECT_EQ(countOf("\n", contentOf(keys / "known")), 1) << "nothing is recorded";
}

TEST_F(HostCertificates, AFlawedOneVouchesForNothing)
{
    EXPECT_THAT(client->outcome(trusting({}, "rack8")), HasSubstr("is for rack7 and *.site, not for rack8"));
    EXPECT_THAT(client->outcome(trusting({}, "elsewhere")), HasSubstr("not on record"));
    EXPECT_THAT(client->outcome(trusting() + "CASignatureAlgorithms rsa-sha2-512"),
                HasSubstr("CASignatureAlgorithms"));
    const std::pair<std::vector<std::string>, const char*> flaws[] = {
        {{"-h", "-V", "20200101Z:20200102Z"}, "expired on 2020-01-02"},
        {{"-h", "-V", "+1d:+2d"}, "is not valid yet"},
        {{"-h", "-O", "critical:odd@example.com=1"}, "is not one for a host"}};
    for (const auto& [options, flaw] : flaws) {
        sign(options);
        EXPECT_THAT(client->outcome(trusting()), AllOf(HasSubstr("not trusted"), HasSubstr(flaw)));
        EXPECT_THAT(client->asked.back().text, HasSubstr(flaw));
    }
    sign({"-h"}, "stranger");
    EXPECT_THAT(client->outcome(trusting()), HasSubstr("from an authority that is not on record"));
    EXPECT_THAT(client->outcome(trusting("rack7 " + publicKey("stranger"))), HasSubstr("has changed"));
    expectNoLoginAttempt(*lab);
    EXPECT_EQ(client->outcome(trusting("rack7 " + contentOf(lab->dir() / "host_ed25519.pub"))), "ok");
}

TEST_F(HostCertificates, RevocationIsFinal)
{
    const std::string lenient = "StrictHostKeyChecking no\n";
    EXPECT_THAT(client->outcome(lenient + trusting("@revoked * " + publicKey("authority"))),
                HasSubstr("certificate's authority is revoked"));
    EXPECT_THAT(client->outcome(lenient + trusting("@revoked * " + publicKey("host"))),
                HasSubstr("is revoked"));
    const auto revoking = [&](const char* serial) {
        keygen({"-k", "-f", keys / "list", "-s", keys / "authority.pub", keys.write("serials", serial)});
        return lenient + trusting() + "RevokedHostKeys " + (keys / "list").string();
    };
    EXPECT_THAT(client->outcome(revoking("serial: 7\n")), HasSubstr("host certificate is revoked"));
    expectNoLoginAttempt(*lab);
    EXPECT_EQ(client->outcome(revoking("serial: 8\n")), "ok");
}

TEST_F(HostCertificates, OneThatAnotherServerShowedIsNoProof)
{
    const SshdLab other;
    const auto proxy =
        keys.write("proxy", fmt::format("port={}; mkdir {} 2>/dev/null && port={}\nexec ssh -o "
                                        "HostKeyAlgorithms=ssh-ed25519 -F {} -W 127.0.0.1:$port gate\n",
                                        other.port(), (keys / "first").string(), lab->port(),
                                        lab->sshConfig().string()));
    EXPECT_THAT(
        client->outcome("StrictHostKeyChecking no\n" + trusting() + "ProxyCommand sh " + proxy.string()),
        HasSubstr("not the key in its own certificate"));
    expectNoLoginAttempt(other);
}

TEST_F(HostCertificates, AChangedByteBreaksTheSignature)
{
    const auto settings = orThrow(
        resolveSettings({"node"}, keys.write("config", trusting() + contentOf(lab->sshConfig())), {}));
    const auto records = recordsIn(orThrow(readKnownHosts({keys / "known"})), "rack7");
    auto blob = test::run({"base64", "-d"}, std::string(piecesOf(publicKey("host-cert"), " ")[1])).out;
    EXPECT_EQ(flawIn(parseCertificate(blob).value(), records, settings, {}), std::nullopt);
    for (std::size_t size = 0; size < blob.size() - 64; ++size)
        EXPECT_FALSE(parseCertificate(blob.substr(0, size))) << size;
    blob.replace(blob.find("*.site"), 1, "x");
    EXPECT_EQ(flawIn(parseCertificate(blob).value(), records, settings, {}),
              "Its certificate has a false signature.");
}

} // namespace
} // namespace lt::ssh
