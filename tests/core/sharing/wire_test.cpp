#include "sharing/wire.h"
#include "support/scratch_dir.h"

#include <gtest/gtest.h>

#include <sstream>

namespace lt::test {
namespace {

using namespace sharing;

TEST(Wire, VersionOneIsRead)
{
    std::istringstream lines(contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/shared-folder-format-1.jsonl"));
    std::string status;
    std::string message;
    std::getline(std::getline(lines, status), message);
    EXPECT_EQ(statusIn(status).value().soakLeft, Seconds(40));
    EXPECT_EQ(statusLine(statusIn(status).value(), 1798206928148), status);
    EXPECT_EQ(messageIn(message, "K7-042").value().request, (Request{StepKind::Fit, Unit{Part::Cable, 2}}));
    EXPECT_EQ(messageLine(messageIn(message, "K7-042").value(), "K7-042"), message);
    EXPECT_FALSE(messageIn(message, "K7-043"));
}

TEST(Wire, AMessageIsOneShortLineThatNamesRealParts)
{
    EXPECT_EQ(tidied({.text = " a\n\x1b[2Jb "})->text, "a  [2Jb");
    EXPECT_TRUE(tidied({.request = Request{StepKind::Reseat}}));
    for (const Message& bad : std::vector<Message>{{},
                                                   {.text = std::string(1001, 'x')},
                                                   {.request = Request{StepKind::Confirm}},
                                                   {.request = Request{StepKind::Fit}},
                                                   {.request = Request{StepKind::Fit, Unit{Part::Nic, -1}}},
                                                   {.request = Request{StepKind::Reseat, Unit{}}}})
        EXPECT_FALSE(tidied(bad));
}

} // namespace
} // namespace lt::test
