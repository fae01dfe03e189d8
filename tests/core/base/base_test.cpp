#include "base/files.h"
#include "base/json.h"
#include "base/numbers.h"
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
    EXPECT_EQ(i18np("%1 error", "%1 errors", 1), "1 error");
    EXPECT_EQ(i18np("%1 error", "%1 errors", 1'234'567), "1,234,567 errors");
    EXPECT_EQ(choiceText({"a", "b", "c"}), "a, b or c");
    EXPECT_EQ(durationText(Seconds(200)), "3 min 20 s");
    EXPECT_EQ(durationText(Seconds(7200)), "2 h");
}

TEST(Text, PlaceholdersAreFilledOnce)
{
    EXPECT_EQ(i18n("%2 before %1, 100% of %1%", "%2", -7), "-7 before %2, 100% of %2%");
}

TEST(Numbers, OnlyAWholeTextWithinRangeIsOne)
{
    EXPECT_EQ(decimalOrHexIn<int>("0x1f"), 31);
    EXPECT_EQ(numberWithin("254", 1, 254), 254);
    for (const char* text : {"", "255", "0", "7 ", "+7", "0x7", "99999999999"})
        EXPECT_EQ(numberWithin(text, 1, 254), std::nullopt) << text;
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

TEST(Files, AReplacedFileKeepsItsRightsAndTheLinksToIt)
{
    namespace fs = std::filesystem;
    const ScratchDir dir;
    const auto file = dir.write("far/file", "the old, longer text");
    fs::permissions(file, fs::perms{0640});
    fs::create_symlink("far/file", dir / "link");
    ASSERT_TRUE(writeFileAtomically(dir / "link", "by the link"));
    EXPECT_TRUE(fs::is_symlink(dir / "link"));
    EXPECT_EQ(contentOf(file), "by the link");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms{0640});

    fs::create_hard_link(file, dir / "twin");
    ASSERT_TRUE(writeFileAtomically(file, "both"));
    EXPECT_EQ(contentOf(dir / "twin"), "both");
    EXPECT_EQ(std::distance(fs::directory_iterator(dir / "far"), {}), 1);

    fs::create_symlink("far/new", dir / "dangling");
    ASSERT_TRUE(writeFileAtomically(dir / "dangling", "new", privateRights));
    EXPECT_EQ(fs::status(dir / "far/new").permissions(), privateRights);
}

TEST(Files, AReadOnlyFileIsLeftAloneEvenByRoot)
{
    const ScratchDir dir;
    const auto file = dir.write("file", "old");
    std::filesystem::permissions(file, std::filesystem::perms{0444});
    EXPECT_THAT(writeFileAtomically(file, "new").error().cause, HasSubstr("read-only"));
    EXPECT_FALSE(openForAppendingAlone(file, privateRights));
    EXPECT_EQ(contentOf(file), "old");
}

TEST(Files, ReadingStopsAtTheLimit)
{
    const ScratchDir dir;
    const auto file = dir.write("file", "");
    std::filesystem::resize_file(file, largestSettingsFile);
    EXPECT_EQ(readFile(file, largestSettingsFile).value().size(), largestSettingsFile);
    std::filesystem::resize_file(file, largestSettingsFile + 1);
    EXPECT_THAT(readFile(file, largestSettingsFile).error().cause, HasSubstr("larger than 1 MiB"));
    EXPECT_THAT(readFile("/dev/zero").error().cause, HasSubstr("larger than 64 MiB"));
}

} // namespace
} // namespace lt::test
