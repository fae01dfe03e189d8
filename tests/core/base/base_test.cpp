#include "base/files.h"
#include "base/json.h"
#include "base/text.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

TEST(Text, TerminalEscapesBecomeSpaces)
{
    EXPECT_EQ(printable("a\x1b[31mb\r\x7f\xc2\x9b"
                        "c µs\n"),
              "a [31mb   c µs\n");
}

TEST(Text, CountsAndLists)
{
    EXPECT_EQ(countText(1, "error"), "1 error");
    EXPECT_EQ(countText(1'234'567, "error"), "1,234,567 errors");
    EXPECT_EQ(listText({"a", "b", "c"}, "or"), "a, b or c");
    EXPECT_EQ(durationText(Seconds(200)), "3 min 20 s");
    EXPECT_EQ(durationText(Seconds(7200)), "2 h");
}

TEST(Text, PercentagesNeverOverstate)
{
    EXPECT_EQ(percentText(0.689), "68%");
    EXPECT_EQ(percentText(0.9979), "99.7%");
    EXPECT_EQ(percentText(1), "99.9%");
}

TEST(Json, KeepsTheLargestCounter)
{
    EXPECT_EQ(json::decoded<std::uint64_t>(json::parse("18446744073709551615")), UINT64_MAX);
}

TEST(Json, RefusesWhatDoesNotFit)
{
    EXPECT_THROW(json::decoded<std::uint64_t>(json::parse("-1")), json::Error);
    EXPECT_THROW(json::decoded<int>(json::parse("4294967296")), json::Error);
    EXPECT_THROW(json::decoded<int>(json::parse("1.5")), json::Error);
    EXPECT_THROW(json::parse("1e999"), json::Error);
    EXPECT_THROW(json::parse(std::string(5000, '[') + std::string(5000, ']')), json::Error);
    EXPECT_EQ(json::parse('"' + std::string(100, '[') + '"'), std::string(100, '['));
}

TEST(Files, AFailedWriteLeavesNothingBehind)
{
    const ScratchDir dir;
    dir.write("taken/file", "");
    const auto written = writeFileAtomically(dir / "taken", "text");
    ASSERT_FALSE(written);
    EXPECT_THAT(written.error().cause, HasSubstr("taken"));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(dir.path()), {}), 1);
}

} // namespace
} // namespace lt::test
