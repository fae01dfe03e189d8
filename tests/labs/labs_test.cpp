#include "labs/ibsim_lab.h"

#include <gmock/gmock.h>

#include <csignal>
#include <thread>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

std::vector<std::string> recordedPids(const std::filesystem::path& lab)
{
    std::vector<std::string> pids;
    for (const auto& record : std::filesystem::directory_iterator(lab / "pids"))
        pids.push_back(std::to_string(std::stoi(contentOf(record))));
    return pids;
}

bool anyAlive(const std::vector<std::string>& pids)
{
    std::vector<std::string> argv{"ps", "-o", "state="};
    argv.insert(argv.end(), pids.begin(), pids.end());
    return run(argv).out.find_first_not_of("Z\n") != std::string::npos;
}

TEST(IbsimLab, NodesSeeTheConsolesFaultsAndNothingIsLeft)
{
    std::vector<std::string> pids;
    {
        const IbsimLab lab;
        pids = recordedPids(lab.dir());
        ASSERT_TRUE(anyAlive(pids));
        lab.console({R"(PerformanceSet "node02"[1] PortCounters.SymbolErrorCounter=4711)"});
        EXPECT_THAT(lab.run("node02", "perfquery").out, HasSubstr(".4711\n"));
        EXPECT_THROW(lab.console({R"(Unlink "no-such-node"[1])"}), std::runtime_error);
        lab.reap();
    }
    EXPECT_FALSE(anyAlive(pids));
}

TEST(IbsimLab, ThrowsWhereItCannotStart)
{
    const ScratchDir dir;
    EXPECT_THAT([&] { const IbsimLab lab(dir / "missing.net"); },
                ThrowsMessage<std::runtime_error>(HasSubstr("missing.net")));
}

TEST(IbsimLab, GoesDownWhenItsOwnerIsKilled)
{
    const ScratchDir dir;
    Process owner({"cat"});
    const auto up = run({LINKTRIAGE_SOURCE_DIR "/tests/labs/ibsim-lab.sh", "up", dir.path()}, {},
                        {{"LAB_OWNER", std::to_string(owner.pid())}});
    ASSERT_EQ(up.status, 0) << up.err;
    const auto pids = recordedPids(dir.path());
    ASSERT_TRUE(anyAlive(pids));

    owner.signal(SIGKILL);
    for (int tries = 0; tries < 600 && anyAlive(pids); ++tries)
        std::this_thread::sleep_for(Milliseconds(100));
    EXPECT_FALSE(anyAlive(pids));
}

TEST(Process, TalksLineByLine)
{
    Process shell({"sh", "-c", "read a; echo \"$a $WORD\"; echo oops >&2; cat; printf last; exit 3"},
                  {{"WORD", "world"}});
    EXPECT_EQ(shell.readLine(Milliseconds(20)), std::nullopt);
    EXPECT_TRUE(shell.writeLine("hello"));
    EXPECT_EQ(shell.readLine(), "hello world");
    shell.closeInput();
    EXPECT_EQ(shell.readLine(), "last");
    EXPECT_EQ(shell.readLine(), std::nullopt);
    EXPECT_EQ(shell.wait(), 3);
    EXPECT_EQ(shell.errors(), "oops\n");
}

TEST(Process, RunCarriesMoreThanAPipeHolds)
{
    const std::string input(3 << 20, 'x');
    EXPECT_EQ(run({"cat"}, input).out.size(), input.size());
    EXPECT_EQ(run({"true"}, input).status, 0);
}

TEST(Process, ReportsSignalsTimeOutsAndMissingPrograms)
{
    EXPECT_EQ(run({"sh", "-c", "kill -TERM $$"}).status, 128 + SIGTERM);
    EXPECT_THROW(run({"sleep", "600"}, {}, {}, Milliseconds(20)), std::runtime_error);
    EXPECT_THROW(run({"/no/such/program"}), std::runtime_error);
}

} // namespace
} // namespace lt::test
