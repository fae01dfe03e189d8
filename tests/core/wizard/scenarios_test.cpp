#include "support/practice_case.h"

#include <gmock/gmock.h>

#include <set>

namespace lt::test {
namespace {

struct Expected {
    std::string scenario;
    VerdictKind kind;
    std::vector<Part> parts = {};
    std::optional<Cause> cause = {};
};

const std::vector<Expected>& expectations()
{
    using enum VerdictKind;
    using enum Part;
    static const std::vector<Expected> all{
        {"bad-cable", Faulty, {Cable}},
        {"bad-port", Faulty, {SwitchPort}},
        {"bad-nic", Faulty, {Nic}},
        {"dirty-connector", Cleared},
        {"healthy", NoFault},
        {"intermittent-cable", Faulty, {Cable}},
        {"stubborn-contact", Cleared},
        {"bad-spare", Faulty, {Cable}},
        {"two-faults", Faulty, {Cable, SwitchPort}},
        {"no-spare-adapter", Faulty, {Nic}},
        {"no-spares", Faulty, {Cable}},
        {"bad-module", Faulty, {SwitchModule}},
        {"bad-fibre", Faulty, {Cable}},
        {"busy-node", Faulty, {Cable}},
        {"weak-lane", Faulty, {Cable}},
        {"error-bursts", Faulty, {SwitchPort}},
        {"nightly-drops", Faulty, {Cable}},
        {"link-down", Faulty, {Cable}},
        {"flapping", Faulty, {SwitchPort}},
        {"narrow-link", Faulty, {Cable}},
        {"slow-link", Faulty, {SwitchPort}},
        {"congestion", NotHardware, {}, Cause::Congestion},
        {"partition", NotHardware, {}, Cause::Configuration},
        {"mtu-mismatch", NotHardware, {}, Cause::Configuration},
        {"fec-mismatch", NotHardware, {}, Cause::Configuration},
        {"upstream", NotHardware, {}, Cause::Upstream},
        {"pcie", NotHardware, {}, Cause::Host},
        {"software", NotHardware, {}, Cause::Software},
        {"host-stalls", NotHardware, {}, Cause::Host},
        {"corrected-errors", NoFault},
    };
    return all;
}

class EachScenario : public testing::TestWithParam<Expected> {};

TEST_P(EachScenario, EndsInItsVerdict)
{
    PracticeCase practice(GetParam().scenario);
    const Conclusion& conclusion = practice.finish();
    EXPECT_EQ(nameOf(conclusion.kind), nameOf(GetParam().kind));
    EXPECT_EQ(conclusion.parts, GetParam().parts);
    EXPECT_EQ(conclusion.cause, GetParam().cause);
    EXPECT_THAT(practice.record().findings, testing::IsEmpty());
    for (const Unit left : unitsChanged({}, practice.record().fitted))
        EXPECT_THAT(conclusion.parts, testing::Contains(left.part)) << "a good part was left out";
    EXPECT_EQ(readCase(practice.dir / "case").value().verdict->value, practice.record().verdict->value);
}

INSTANTIATE_TEST_SUITE_P(Practice, EachScenario, testing::ValuesIn(expectations()), [](const auto& each) {
    std::string name = each.param.scenario;
    std::replace(name.begin(), name.end(), '-', '_');
    return name;
});

TEST(Practice, EveryScenarioIsTestedAndMysteryDrawsFromMany)
{
    EXPECT_EQ(scenarioNames().size(), expectations().size() + 1);
    std::set<std::string> truths;
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        const Scenario mystery = findScenario("mystery", seed).value();
        truths.insert(mystery.truth);
        EXPECT_EQ(mystery.name, "mystery");
    }
    EXPECT_GE(truths.size(), 10);
}

} // namespace
} // namespace lt::test
