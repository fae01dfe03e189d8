#include "casefile/site_settings.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;

TEST(SiteSettings, VersionOneOverridesOnlyWhatItNames)
{
    const auto settings = loadSettings(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/settings-format-1.json");
    ASSERT_TRUE(settings) << settings.error().text();
    EXPECT_EQ(settings->settle, Seconds(8));
    EXPECT_THAT(settings->latencyThresholds, testing::ElementsAre(Nanoseconds(12'500), Milliseconds(1)));
    EXPECT_EQ(settings->handsOn.swap[Part::Nic], Seconds(1200));
    EXPECT_EQ(settings->handsOn.swap[Part::Cable], Seconds(180));
    EXPECT_EQ(settings->limits.errorRateFor(sampleLink())->bitErrorRate, 1e-14);
    EXPECT_EQ(settings->limits.perSecond("port_xmit_wait"), 500);
    EXPECT_EQ(settings->limits.perSecond("VL15_dropped"), 100);
}

TEST(SiteSettings, BuiltInLimitsDependOnSpeedAndNameTheirSource)
{
    const Limits limits = builtInSettings().limits;
    const auto limitAt = [&](int laneMbps) {
        return limits.errorRateFor({.expectedRate = LinkRate{4, laneMbps}})->bitErrorRate;
    };
    EXPECT_EQ(limitAt(10'000), 1e-12);
    EXPECT_EQ(limitAt(100'000), 1e-15);
    EXPECT_THAT(limits.errorRates,
                testing::Each(testing::Field(&ErrorRateLimit::source, testing::Not(testing::IsEmpty()))));
}

TEST(SiteSettings, MistakesAreNamed)
{
    const ScratchDir dir;
    const std::map<std::string, std::string> causes{
        {R"({"setle_seconds":3})", "no setting \"setle_seconds\""},
        {R"({"hands_on_seconds":{"cabel":3}})", "no setting \"cabel\""},
        {R"({"settle_seconds":"3"})", "settle_seconds: expected a whole number"},
        {R"({"settle_seconds":0})", "at least 1"},
        {R"({"latency_thresholds_us":[-1]})", "latency thresholds"},
        {"{", "not valid JSON"}};
    for (const auto& [content, cause] : causes) {
        const auto settings = loadSettings(dir.write("settings.json", content));
        ASSERT_FALSE(settings) << content;
        EXPECT_THAT(settings.error().cause, HasSubstr(cause));
    }
}

} // namespace
} // namespace lt::test
