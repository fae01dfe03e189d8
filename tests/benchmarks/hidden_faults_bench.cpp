// The reasoning beside one change a visit, on seeded links whose faults hide behind error correction. Prints
// the tables of docs/benchmarks.md. usage: hidden_faults_bench [CASES [FIRST_SEED]]

#include "base/json.h"
#include "link/json_fields.h"
#include "measuring.h"
#include "support/hidden_fault_link.h"
#include "support/process.h"
#include "support/programs.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

namespace lt::test {
namespace {

using Score = HiddenFaultLink::Score;
using Method = std::function<Conclusion(HiddenFaultLink&)>;

/// Changes one thing, waits three days, and blames the change after which the link stayed up. One drop is
/// forgiven.
Conclusion changeOnePartAVisit(HiddenFaultLink& link)
{
    const auto cures = [&](const Action& action) {
        link.perform(action);
        return link.leave(72) <= 1;
    };
    if (cures({}))
        return {VerdictKind::Cleared};
    for (const Part part : {Part::Cable, Part::SwitchPort})
        if (cures({Unit{part, 1}}))
            return {VerdictKind::Faulty, {part}};
    return {VerdictKind::Faulty, {Part::Nic}};
}

json::Value answerTo(const json::Value& line, HiddenFaultLink& link)
{
    if (line["do"] == "leave")
        return {{"errors", link.leave(line["hours"].get<double>())}};
    if (line["do"] != "observe") {
        link.perform({line["do"] == "fit" ? std::optional(json::decoded<Unit>(line)) : std::nullopt});
        return {{"done", true}};
    }
    const auto seen = link.observe(line["seconds"].get<int>());
    json::Value answer{{"errors", seen.errors}};
    for (const End end : valuesOf<End>())
        if (const auto& counts = seen.margin[end])
            answer[std::string(nameOf(end))] = {{"bits", counts->bits},
                                                {"corrected_bits", counts->correctedBits},
                                                {"fec_histogram", counts->histogram}};
    return answer;
}

Conclusion askAdviseAbout(HiddenFaultLink& link, Process& advise)
{
    advise.writeLine(
        json::dump({{"spares", json::encode(link.kit().spares)},
                    {"link", {{"gbps", link.gigabits()}, {"fec", "rs544"}}},
                    {"history", {{"hours", link.history().hours}, {"link_downs", link.history().drops}}},
                    {"can_leave", true}}));
    for (;;) {
        const json::Value line = json::parse(advise.readLine().value());
        if (line.contains("verdict"))
            return {json::decoded<VerdictKind>(line["verdict"]),
                    json::decoded<std::vector<Part>>(line["parts"])};
        advise.writeLine(json::dump(answerTo(line, link)));
    }
}

struct Results {
    std::vector<std::pair<std::string, Score>> byKind;

    Results(const Assumptions& assumed, int cases, std::uint64_t firstSeed, const Method& method)
    {
        for (int index = 0; index < cases; ++index) {
            HiddenFaultLink link(assumed, firstSeed + index);
            const Conclusion conclusion = method(link);
            byKind.emplace_back(link.kind(), link.score(conclusion));
        }
    }

    double mean(auto Score::*field) const
    {
        double sum = 0;
        for (const auto& [kind, score] : byKind)
            sum += score.*field;
        return sum / static_cast<double>(byKind.size());
    }

    double cured() const { return mean(&Score::curedAtFirstVisit) / std::max(mean(&Score::wasFaulty), 1e-9); }

    bool reachesTargets() const
    {
        return mean(&Score::right) >= 0.94 && mean(&Score::goodPartReturned) <= 0.007 &&
               mean(&Score::badLinkCalledWell) <= 0.01 && cured() >= 0.75 &&
               mean(&Score::returnVisits) <= 0.95 && mean(&Score::minutesAtRack) <= 25 &&
               mean(&Score::daysOnWatch) <= 3.5;
    }

    void print(const std::string& name) const
    {
        fmt::print("| {} | {} | {:.1f}% | {:.2f}% | {:.2f}% | {:.0f}% | {:.0f} | {:.1f} | {:.1f} |\n", name,
                   byKind.size(), 100 * mean(&Score::right), 100 * mean(&Score::goodPartReturned),
                   100 * mean(&Score::badLinkCalledWell), 100 * cured(), 100 * mean(&Score::returnVisits),
                   mean(&Score::minutesAtRack), mean(&Score::daysOnWatch));
        std::fflush(stdout);
    }
};

void printColumns(const char* first)
{
    fmt::print("\n| {} | Cases | Right | Good part returned | Bad link called well | Cured at the first "
               "visit | Return visits per 100 | Minutes at the rack | Days on watch "
               "|\n|---|---|---|---|---|---|---|---|---|\n",
               first);
}

bool benchmarkHiddenFaults(int cases, std::uint64_t firstSeed)
{
    Process advise({cli, "advise"});
    std::optional<Results> ours;
    const double milliseconds = millisecondsFor([&] {
        ours.emplace(Assumptions(), cases, firstSeed,
                     [&](HiddenFaultLink& link) { return askAdviseAbout(link, advise); });
    });
    printColumns("Method");
    ours->print("LinkTriage");
    Results({}, cases, firstSeed, changeOnePartAVisit).print("One change a visit");
    for (const std::string kind : {"raw rate", "tail", "nothing", "healthy"}) {
        Results some = *ours;
        std::erase_if(some.byKind, [&](const auto& each) { return each.first != kind; });
        some.print(kind == "healthy" ? "LinkTriage, healthy links"
                                     : "LinkTriage, faults that show in " + kind);
    }
    fmt::print("\n1,000 cases through advise take {:.0f} s.\n", milliseconds / cases);

    printColumns("Assumption");
    for (const auto& [name, assumption] : everyAssumption()) {
        for (const double factor : {1 / 3.0, 3.0}) {
            Assumptions assumed;
            assumed.*assumption *= factor;
            Results(assumed, cases / 8, firstSeed, [](HiddenFaultLink& link) {
                return investigate(link, premisesOf(link));
            }).print(fmt::format("{} {} 3", name, factor > 1 ? "times" : "over"));
        }
    }
    return ours->reachesTargets() && milliseconds / cases <= 300;
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
{
    return lt::test::benchmarkHiddenFaults(argc > 1 ? std::stoi(argv[1]) : 2400,
                                           argc > 2 ? std::stoull(argv[2]) : 3'000'000)
               ? 0
               : 1;
}
