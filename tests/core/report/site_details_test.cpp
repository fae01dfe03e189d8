#include "report/site_details.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

TEST(SiteDetails, FillOnlyWhatACaseNeverHad)
{
    const SettingsDir dir;
    const std::string stored = contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/site-format-1.json");
    const auto file = dir.write("linktriage/site.json", stored);
    SiteDetails site = *loadSiteDetails();
    site.take({{"ticket", "Not the site's"}});
    ASSERT_TRUE(saveSiteDetails(site));
    EXPECT_EQ(contentOf(file), stored);

    CaseBuilder built = badPortCase();
    built.add(event::PaperworkSet{{{"contact", ""}}});
    EXPECT_THAT(site.lackingIn(built.record), testing::ElementsAre(testing::Key("ship_to")));
    dir.write(file, R"({"format":2})");
    EXPECT_FALSE(loadSiteDetails());
}

} // namespace
} // namespace lt::test
