#include "client.h"

#include "ssh/quote.h"

#include <random>

namespace lt::ssh {
namespace {

class Commands : public testing::Test {
protected:
    SshdLab lab{"RekeyLimit 1M"};
    Client client{lab};
    Session session = client.session();

    CommandResult run(const std::string& command, std::string_view input = {})
    {
        return orThrow(session.run(command, input));
    }
    Channel start(const std::string& command) { return orThrow(session.start(command)); }
};

std::string noise(std::size_t size)
{
    std::mt19937 random(1);
    std::string bytes(size, '\0');
    for (auto& byte : bytes)
        byte = static_cast<char>(random());
    return bytes;
}

TEST_F(Commands, GiveStatusAndBothOutputs)
{
    const auto result = run("cat; echo trouble >&2; exit 7", "input");
    EXPECT_EQ(result.status, 7);
    EXPECT_EQ(result.out, "input");
    EXPECT_EQ(result.err, "trouble\n");
    EXPECT_EQ(run("kill -TERM $$").status, 128 + 15);
}

TEST_F(Commands, ManyInTurnLeaveNoChannelOpen)
{
    for (int i = 0; i < 30; ++i) // sshd allows 10 at once
        ASSERT_EQ(run("exit " + std::to_string(i)).status, i);
}

TEST_F(Commands, CarryMegabytesAcrossRekeying)
{
    const auto bytes = noise(6 << 20);
    EXPECT_EQ(run("cat >upload", bytes).status, 0);
    EXPECT_TRUE(contentOf(lab.dir() / "home/upload") == bytes);
    EXPECT_TRUE(run("cat", bytes).out == bytes);
    EXPECT_EQ(run("exit 3", bytes).status, 3);
}

TEST_F(Commands, CarryMegabytesThroughAJumpHost)
{
    const auto bytes = noise(6 << 20);
    session = client.session("Host node\nProxyJump gate");
    EXPECT_TRUE(run("cat", bytes).out == bytes);
}

TEST_F(Commands, OutputIsBounded)
{
    EXPECT_THAT(problemText(session.run("head -c 34000000 /dev/zero")), HasSubstr("far more than expected"));
    const auto result = run("head -c 33554432 /dev/zero; head -c 100000 /dev/zero >&2; printf last >&2");
    EXPECT_EQ(result.out.size(), 32U << 20);
    EXPECT_EQ(result.err.size(), 64U << 10);
    EXPECT_TRUE(result.err.ends_with("last"));
}

TEST_F(Commands, ATimeOutLeavesTheSessionUsable)
{
    EXPECT_THAT(problemText(session.run("sleep 600", {}, Seconds(1))),
                StartsWith("node: timed out after 1 s"));
    EXPECT_THAT(problemText(session.run("sleep 600", noise(6 << 20), Seconds(1))), HasSubstr("timed out"));
    EXPECT_EQ(run("printf fine").out, "fine");
}

TEST_F(Commands, QuotedTextStaysText)
{
    std::string everyByte;
    for (int byte = 1; byte < 256; ++byte)
        everyByte += static_cast<char>(byte);
    for (const auto& text :
         std::vector<std::string>{"", "a  b", "it's", "'", "$(echo x) `echo y` $HOME *", "\\", everyByte})
        EXPECT_EQ(run("printf '<%s>' " + shellQuote(text)).out, "<" + text + ">");
}

TEST_F(Commands, AChannelTellsDataSilenceAndEndApart)
{
    auto channel = start("cat; echo bye >&2; exit 4");
    EXPECT_EQ(orThrow(channel.read(Milliseconds(50))).kind, Received::Kind::silence);
    ASSERT_TRUE(channel.write("ping"));
    EXPECT_EQ(run("printf beside").out, "beside");
    const auto echo = orThrow(channel.read(forEver));
    EXPECT_EQ(echo.kind, Received::Kind::data);
    EXPECT_EQ(echo.bytes, "ping");

    channel.closeInput();
    EXPECT_EQ(orThrow(channel.read(forEver)).kind, Received::Kind::end);
    EXPECT_EQ(orThrow(channel.wait(forEver)), 4);
    EXPECT_EQ(channel.errors(), "bye\n");
    EXPECT_THAT(problemText(channel.write("late")), HasSubstr("no longer takes input"));
}

TEST_F(Commands, AWakerEndsOneWait)
{
    auto channel = start("read line; sleep 0.2; printf x");
    const Waker waker;
    waker.wake();
    EXPECT_EQ(orThrow(channel.read(forEver, &waker)).kind, Received::Kind::silence);
    const auto other = shortly([&] { waker.wake(); });
    EXPECT_EQ(orThrow(channel.read(forEver, &waker)).kind, Received::Kind::silence);
    ASSERT_TRUE(channel.write("\n"));
    EXPECT_EQ(orThrow(channel.read(forEver, &waker)).bytes, "x");
}

TEST_F(Commands, ALostConnectionIsNotEndOfFile)
{
    auto channel = start("cat");
    lab.cut();
    EXPECT_THAT(problemText(channel.read(forEver)), StartsWith("node: the SSH connection was lost"));
    EXPECT_THAT(problemText(channel.write("x")), HasSubstr("was lost"));
    EXPECT_THAT(problemText(session.run("true")), HasSubstr("was lost"));
}

TEST_F(Commands, AHungNodeIsToldFromAQuietOne)
{
    session = client.session("ServerAliveInterval 1\nServerAliveCountMax 2");
    auto channel = start("cat");
    EXPECT_EQ(orThrow(channel.read(Seconds(5))).kind, Received::Kind::silence);
    lab.freeze();
    EXPECT_THAT(problemText(channel.read(forEver)), HasSubstr("no answer for 3 s"));
}

TEST_F(Commands, CancellingEndsAWriteToAFrozenNode)
{
    session = client.session("ServerAliveInterval 3600");
    auto channel = start("cat");
    lab.freeze();
    const auto bytes = noise(6 << 20);
    EXPECT_THAT(problemText(channel.write(bytes, Milliseconds(200))), HasSubstr("timed out"));
    const auto other = shortly([&] { client.cancellation.cancel(); });
    EXPECT_THAT(problemText(channel.write(bytes, forEver)),
                StartsWith("node: the connection was cancelled."));
    EXPECT_THAT(problemText(channel.read(forEver)), HasSubstr("cancelled"));
}

} // namespace
} // namespace lt::ssh
