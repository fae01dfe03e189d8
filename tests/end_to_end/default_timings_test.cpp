#include "ibsim_case.h"

#include <gtest/gtest.h>

namespace lt::test {
namespace {

class DefaultTimings : public testing::TestWithParam<std::optional<Unit>> {};

TEST_P(DefaultTimings, ALoudFaultNeedsUnderFiveMinutesOfSoaking)
{
    const auto& unit = GetParam();
    IbsimCase lab({{unit, {End::Far}}}, R"({"mpi_check":false})");
    const auto verdict = lab.finish({"--peer", "node01"});
    EXPECT_EQ(verdict["verdict"], unit ? "faulty" : "cleared") << lab.progress;
    EXPECT_EQ(verdict["parts"], json::encode(unit ? std::vector{unit->part} : std::vector<Part>()));
    const auto shown = shownOf(lab.dir / "case");
    int soaked = 0;
    for (const auto& trial : shown["trials"])
        soaked += trial["seconds"].get<int>();
    EXPECT_LT(soaked, 300) << lab.progress;
}

INSTANTIATE_TEST_SUITE_P(Soak, DefaultTimings,
                         testing::Values(Unit{Part::Cable}, Unit{Part::SwitchPort}, Unit{Part::Nic},
                                         std::nullopt));

} // namespace
} // namespace lt::test
