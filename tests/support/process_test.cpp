#include "support/process.h"

#include <gtest/gtest.h>

#include <csignal>

namespace lt::test {
namespace {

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
