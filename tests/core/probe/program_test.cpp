#include "protocol/codec.h"
#include "support/process.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::probe {
namespace {

using testing::HasSubstr;

const std::string probeProgram = LINKTRIAGE_BIN_DIR "/linktriage-probe";

TEST(Program, ExplainsItself)
{
    EXPECT_EQ(test::run({probeProgram, "--version"}).out, "linktriage-probe " LINKTRIAGE_VERSION "\n");
    EXPECT_THAT(test::run({probeProgram, "--help"}).out, HasSubstr("--heartbeat-seconds"));
    for (const auto* bad : {"--limit-seconds=0", "--limit-seconds=1x", "--sample-ms=", "--sample-ms=1001",
                            "--frobnicate", "mlx5_0"}) {
        const auto finished = test::run({probeProgram, bad});
        EXPECT_EQ(finished.status, 2) << bad;
        EXPECT_THAT(finished.err, HasSubstr("--help"));
    }
}

TEST(Program, GreetsAnswersAndExitsAtTheEndOfInput)
{
    const auto finished = test::run({probeProgram}, protocol::encode(protocol::Heartbeat()));
    EXPECT_EQ(finished.status, 0);
    EXPECT_EQ(finished.out, protocol::encode(protocol::Hello{.release = LINKTRIAGE_VERSION}) +
                                protocol::encode(protocol::Alive()));
}

TEST(Program, StillListensWhileSamplingWithoutAPause)
{
    test::Process probe({probeProgram, "--sample-ms", "0", "--heartbeat-seconds", "100"});
    probe.write(protocol::encode(protocol::Watch{.id = 1, .port = {{"absent0", 1}}}));
    // Five minutes' worth at the usual pace, which the heartbeat wouldn't last.
    for (int line = 0; line < 3000; ++line)
        ASSERT_TRUE(probe.readLine());
    probe.closeInput();
    EXPECT_EQ(probe.wait(), 0);
}

TEST(Program, EndsItselfWhereItsOutputIsBlockedAndNoHeartbeatComes)
{
    const test::ScratchDir dir;
    test::Process probe({"sh", "-c",
                         R"(mkfifo "$1" && exec "$0" --sample-ms 0 --heartbeat-seconds 2 1<>"$1")",
                         probeProgram, dir / "unread"});
    probe.write(protocol::encode(protocol::Watch{.id = 1, .port = {{"absent0", 1}}}));
    EXPECT_EQ(probe.wait(), 1) << "and not by its alarm, a minute later";
}

TEST(Program, ExitsOnAMalformedRequest)
{
    const auto finished = test::run({probeProgram}, "{\"is\":\"watch\"}\n");
    EXPECT_EQ(finished.status, 2);
    EXPECT_THAT(finished.err, HasSubstr("id is missing"));
}

TEST(Program, ExitsWithoutAHeartbeat)
{
    test::Process probe({probeProgram, "--heartbeat-seconds", "1"});
    EXPECT_EQ(probe.wait(), 1);
    EXPECT_THAT(probe.errors(), HasSubstr("No heartbeat"));
}

TEST(Program, ExitsAtItsTimeLimitWhileStillInUse)
{
    test::Process probe({probeProgram, "--limit-seconds", "1"});
    while (probe.write(protocol::encode(protocol::Heartbeat())) && probe.readLine()) {
    }
    EXPECT_EQ(probe.wait(), 1);
    EXPECT_THAT(probe.errors(), HasSubstr("time limit"));
}

TEST(Program, NeedsNoLibraryThatANodeMayLack)
{
    const auto needed = test::run({"ldd", probeProgram}).out;
    EXPECT_THAT(needed, HasSubstr("libc.so"));
    for (const auto* library : {"libib", "libstdc++", "Qt"})
        EXPECT_THAT(needed, testing::Not(HasSubstr(library)));
    // Enterprise Linux 9 has glibc 2.34.
    const auto versions = test::run({"objdump", "-p", probeProgram}).out;
    EXPECT_THAT(versions, HasSubstr("GLIBC_2."));
    EXPECT_THAT(versions, testing::Not(testing::ContainsRegex("GLIBC_2\\.3[56]")));
}

} // namespace
} // namespace lt::probe
