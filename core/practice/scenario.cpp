#include "practice/scenario.h"

#include "base/i18n.h"
#include "base/text.h"

#include <random>

namespace lt {
namespace {

constexpr std::string_view mystery = "mystery";

std::vector<Scenario> allScenarios()
{
    using enum PlantedFault::Symptom;
    constexpr Unit cable{Part::Cable};
    constexpr Unit port{Part::SwitchPort};
    constexpr Unit nic{Part::Nic};
    const Kit optics{.spares = {{1, 2, 0, 1, 1}}, .optics = true};
    const Kit nothingSpare;
    const Kit noAdapter{.spares = {{2, 2, 0}}};
    const std::string slowJobs = i18n("Jobs that use node02 run slowly or time out.");
    const std::string noLink = i18n("node02 has dropped off the fabric.");
    const auto notHardware = [&](const char* name, const std::string& truth, Background background,
                                 Fabric fabric = Fabric::InfiniBand) {
        return Scenario{
            .name = name, .story = slowJobs, .truth = truth, .background = background, .fabric = fabric};
    };
    const auto hidden = [&](const char* name, const std::string& truth, const PlantedFault& fault) {
        return Scenario{.name = name,
                        .story = i18n("The link of node02 dropped six times last night."),
                        .truth = truth,
                        .faults = {fault},
                        .kit = noAdapter,
                        .readsMargin = true,
                        .reportedDrops = DropCount{12, 6}};
    };
    return {
        {"bad-cable", slowJobs, i18n("The cable was bad."), {{cable}}},
        {"bad-port", slowJobs, i18n("Switch port 2 was bad."), {{port, Errors, End::Far}}},
        {"bad-nic", slowJobs, i18n("The adapter was bad."), {{nic, Errors, End::Near}}},
        {"dirty-connector", slowJobs, i18n("A connector was dirty."), {{std::nullopt, Errors, End::Far}}},
        {"healthy", slowJobs, i18n("Nothing was wrong.")},
        {"intermittent-cable",
         slowJobs,
         i18n("The cable was bad, with quiet spells."),
         {{cable, Errors, End::Far, 0.8, 25, 45}}},
        {"stubborn-contact",
         slowJobs,
         i18n("A connector was dirty, and only the third handling cured it."),
         {{.at = End::Near, .handlingsToCure = 3}}},
        {"bad-spare",
         slowJobs,
         i18n("The cable was bad, and so was the first spare."),
         {{cable}, {Unit{Part::Cable, 1}}},
         Background::None,
         noAdapter},
        {"two-faults",
         slowJobs,
         i18n("The cable and switch port 2 were both bad."),
         {{cable}, {port, Errors, End::Far, 0.3}}},
        {"no-spare-adapter",
         slowJobs,
         i18n("The adapter was bad."),
         {{nic, Errors, End::Near}},
         Background::None,
         noAdapter},
        {"no-spares", slowJobs, i18n("The cable was bad."), {{cable}}, Background::None, nothingSpare},
        {"bad-module",
         slowJobs,
         i18n("The module in the switch was bad."),
         {{Unit{Part::SwitchModule}, Errors, End::Near}},
         Background::None,
         optics},
        {"bad-fibre",
         slowJobs,
         i18n("The fibre was damaged."),
         {{cable, DimLight}},
         Background::None,
         optics},
        {.name = "busy-node",
         .story = i18n("node02 is still in service, and its jobs run slowly."),
         .truth = i18n("The cable was bad."),
         .faults = {{cable}},
         .busy = true},
        hidden("weak-lane", i18n("One lane of the cable was weak, and error correction hid that."),
               {cable, RawRate, End::Far}),
        hidden("error-bursts",
               i18n("Switch port 2 sent bursts of errors that error correction could only just repair."),
               {port, Tail, End::Near}),
        hidden("nightly-drops", i18n("The cable was bad, and showed nothing between its drops."),
               {cable, Nothing}),
        {"link-down", noLink, i18n("The cable was dead."), {{cable, Down}}},
        {"flapping", noLink, i18n("Switch port 2 kept dropping the link."), {{port, Flaps}}},
        {"narrow-link", slowJobs, i18n("The cable had lost three of its four lanes."), {{cable, Narrow}}},
        {"slow-link", slowJobs, i18n("Switch port 2 could no longer hold its speed."), {{port, Slow}}},
        notHardware("congestion", i18n("The link was healthy, and its path congested."),
                    Background::Congestion),
        notHardware("partition", i18n("The link was healthy, and the node in the wrong partition."),
                    Background::Partition),
        notHardware("mtu-mismatch", i18n("The switch's MTU was smaller than the node's."), Background::Mtu,
                    Fabric::Ethernet),
        notHardware("fec-mismatch", i18n("The two ends were set to different error correction."),
                    Background::Fec, Fabric::Ethernet),
        notHardware("upstream", i18n("Packets were damaged on another link."), Background::Upstream),
        notHardware("pcie", i18n("The adapter sat badly in its PCIe slot."), Background::Pcie),
        notHardware("software", i18n("The MPI library delivered wrong data."), Background::Software),
        notHardware("host-stalls", i18n("A monitoring agent on node02 kept taking the CPU."),
                    Background::HostStalls),
        notHardware("corrected-errors", i18n("Nothing was wrong: error correction was doing its job."),
                    Background::CorrectedErrors),
    };
}

} // namespace

std::vector<std::string> scenarioNames()
{
    std::vector<std::string> all;
    for (const Scenario& scenario : allScenarios())
        all.push_back(scenario.name);
    all.emplace_back(mystery);
    return all;
}

Result<Scenario> findScenario(std::string_view name, std::uint64_t seed)
{
    auto all = allScenarios();
    if (name == mystery) {
        // Only those that look alike at the start, so that the kit gives nothing away.
        const Scenario usual = all.front();
        std::erase_if(all, [&](const Scenario& each) {
            return each.kit != usual.kit || each.fabric != usual.fabric || each.busy || each.reportedDrops;
        });
        Scenario chosen = all[std::mt19937_64(seed)() % all.size()];
        chosen.name = mystery;
        return chosen;
    }
    for (Scenario& scenario : all)
        if (scenario.name == name)
            return std::move(scenario);
    return badInput(i18n("There is no practice scenario \"%1\".", printable(name)),
                    i18n("Choose %1.", choiceText(scenarioNames())));
}

} // namespace lt
