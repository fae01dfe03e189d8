#include "diagnosis/clues.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

TEST(Clues, LightPointsAtTheLaserOrTheFibre)
{
    using enum Grade;
    const MarginGrade good{{Within, Within}, {Within, Within}};
    const auto weightsWith = [](const MarginGrade& near, const MarginGrade& far) {
        return cluesFrom(sampleLink(), {}, {{near, far}}).weights;
    };
    const MarginGrade dim{{Low, Low}, {Within, Within}};
    const PriorWeights weakLaser = weightsWith(dim, {{Within, Within}, {Low, Low}});
    EXPECT_GT(weakLaser.parts[Part::SwitchModule], 5 * weakLaser.parts[Part::Cable]);
    const PriorWeights bent = weightsWith(dim, dim);
    EXPECT_GT(bent.parts[Part::Cable], bent.contact);
    const PriorWeights speck = weightsWith({{Within, Low}, {Within, Within}}, good);
    EXPECT_GT(speck.contact, weightsWith(dim, good).contact);
    EXPECT_LT(weightsWith(good, good).parts[Part::Cable], 1);
    const MarginGrade fourOfEight{{Within, Unused}, {Within, Unused}};
    EXPECT_LT(weightsWith(fourOfEight, fourOfEight).parts[Part::Cable], 1);
    EXPECT_EQ(weightsWith({{Within, Doubtful}, {Within, Within}}, good).parts[Part::Cable], 1);
}

TEST(Clues, ErrorsBothWaysPointAtWhatBothDirectionsShare)
{
    Symptoms symptoms;
    symptoms.erroredSeconds[End::Far].add("symbol_error", 5);
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).weights.parts[Part::SwitchPort], 1);
    symptoms.erroredSeconds[End::Near].add("symbol_error", 5);
    EXPECT_GT(cluesFrom(sampleLink(), symptoms).weights.parts[Part::Cable], 1);
}

} // namespace
} // namespace lt::test
