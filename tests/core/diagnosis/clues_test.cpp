#include "diagnosis/clues.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

TEST(Clues, LightPointsAtTheLaserOrTheFibre)
{
    const ModuleLight good{{0, 0}, {-1, -1}, -4, -8};
    const auto leaningsWith = [](const ModuleLight& near, const ModuleLight& far) {
        return cluesFrom(sampleLink(), {}, PerEnd<ModuleLight>{{near, far}}).leanings;
    };
    const ModuleLight dim{{0, 0}, {-12, -12}, -4, -8};
    const Leanings weakLaser = leaningsWith(dim, {{-9, -9}, {-1, -1}, -4, -8});
    EXPECT_GT(weakLaser.parts[Part::SwitchModule], 5 * weakLaser.parts[Part::Cable]);
    const Leanings bent = leaningsWith(dim, dim);
    EXPECT_GT(bent.parts[Part::Cable], bent.contact);
    const Leanings speck = leaningsWith({{0, 0}, {-1, -12}, -4, -8}, good);
    EXPECT_GT(speck.contact, leaningsWith(dim, good).contact);
    EXPECT_LT(leaningsWith(good, good).parts[Part::Cable], 1);
}

TEST(Clues, ErrorsBothWaysPointAtWhatBothDirectionsShare)
{
    Symptoms symptoms;
    symptoms.erroredSeconds[End::Far].add("symbol_error", 5);
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).leanings.parts[Part::SwitchPort], 1);
    symptoms.erroredSeconds[End::Near].add("symbol_error", 5);
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).leanings.parts[Part::Cable], 1);
}

} // namespace
} // namespace lt::test
