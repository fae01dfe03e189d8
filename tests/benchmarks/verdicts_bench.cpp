// The reasoning beside a fixed runbook, on the same seeded links. Prints the tables of docs/benchmarks.md.
// usage: verdicts_bench [CASES [FIRST_SEED]]

#include "base/json.h"
#include "link/json_fields.h"
#include "measuring.h"
#include "support/process.h"
#include "support/programs.h"
#include "support/random_link.h"

#include <fmt/core.h>

#include <algorithm>

namespace lt::test {
namespace {

using Clock = std::chrono::steady_clock;

/// Blames whatever was swapped last before a test without errors. One stray error is forgiven.
Conclusion followRunbook(RandomLink& link, int testMinutes, bool reseat)
{
    const auto passes = [&] {
        std::uint64_t errors = 0;
        for (int second = 0; second < testMinutes * 60; ++second)
            errors += link.second();
        return errors <= 1;
    };
    if (passes())
        return {VerdictKind::NoFault};
    if (reseat && (link.perform({}), passes()))
        return {VerdictKind::Cleared};
    for (const Part part : {Part::Cable, Part::SwitchPort, Part::Nic}) {
        if (link.kit().spares[part] == 0 || (link.perform({Unit{part, 1}}), passes()))
            return {VerdictKind::Faulty, {part}};
    }
    return {VerdictKind::Inconclusive};
}

struct Result {
    std::string kind;
    bool right;
    bool goodPartNamed;
    bool inconclusive;
    double confidence;
    double minutes;
    std::optional<int> loudSoak;
};
using Results = std::vector<Result>;

struct Cases {
    int count;
    std::uint64_t firstSeed;
    double slips = 0;

    Results run(Population population, const std::function<Conclusion(RandomLink&)>& method) const
    {
        Results results;
        for (int index = 0; index < count; ++index) {
            RandomLink link(population, firstSeed + index, slips);
            const Conclusion conclusion = method(link);
            const bool inconclusive = conclusion.kind == VerdictKind::Inconclusive;
            results.push_back(
                {link.kind(), link.isExplainedBy(conclusion), link.goodPartsIn(conclusion) > 0, inconclusive,
                 conclusion.confidence, link.secondsSpent() / 60.0,
                 link.hasOneLoudSteadyFault() ? std::optional(link.secondsSoaked()) : std::nullopt});
        }
        return results;
    }
};

double mean(const Results& results, auto Result::*field)
{
    double sum = 0;
    for (const Result& result : results)
        sum += result.*field;
    return sum / static_cast<double>(results.size());
}

Results where(Results results, const std::function<bool(const Result&)>& wanted)
{
    std::erase_if(results, std::not_fn(wanted));
    return results;
}

void printHeader(const char* firstColumn)
{
    fmt::print(
        "\n| {} | Cases | Right | Good part named | Inconclusive | Mean minutes | Against the runbook |\n"
        "|---|---|---|---|---|---|---|\n",
        firstColumn);
}

void printRow(const std::string& name, const Results& results, const Results& runbook)
{
    fmt::print("| {} | {} | {:.1f}% | {:.2f}% | {:.1f}% | {:.1f} | {:.2f} |\n", name, results.size(),
               100 * mean(results, &Result::right), 100 * mean(results, &Result::goodPartNamed),
               100 * mean(results, &Result::inconclusive), mean(results, &Result::minutes),
               mean(results, &Result::minutes) / mean(runbook, &Result::minutes));
}

void printCalibration(const Results& results)
{
    fmt::print("\n| Confidence given | Verdicts | Mean confidence | Right |\n|---|---|---|---|\n");
    constexpr std::array edges{0.0, 0.9, 0.95, 0.98, 0.99, 1.0};
    for (std::size_t band = 0; band + 1 < edges.size(); ++band) {
        const auto within = where(results, [&](const Result& result) {
            return !result.inconclusive && result.confidence >= edges.at(band) &&
                   result.confidence < edges.at(band + 1);
        });
        if (!within.empty())
            fmt::print("| {:.0f} to {:.0f}% | {} | {:.1f}% | {:.1f}% |\n", 100 * edges.at(band),
                       100 * edges.at(band + 1), within.size(), 100 * mean(within, &Result::confidence),
                       100 * mean(within, &Result::right));
    }
}

void printSpread(const char* what, const std::vector<double>& values, const char* unit)
{
    if (!values.empty())
        fmt::print(
            "{}: median {:.3g} {unit}, 99th percentile {:.3g} {unit}, longest {:.3g} {unit} ({} of them).\n",
            what, medianOf(values), percentileOf(values, 99), percentileOf(values, 100), values.size(),
            fmt::arg("unit", unit));
}

/// The whole way that another tool would go: JSON lines through pipes.
Conclusion askAdvise(Process& advise, RandomLink& link)
{
    advise.writeLine(json::dump({{"spares", json::encode(link.kit().spares)}}));
    for (;;) {
        const json::Value line = json::parse(advise.readLine().value());
        if (line.contains("verdict"))
            return {json::decoded<VerdictKind>(line["verdict"]),
                    json::decoded<std::vector<Part>>(line["parts"])};
        if (line["do"] != "observe") {
            link.perform({line["do"] == "fit" ? std::optional(json::decoded<Unit>(line)) : std::nullopt});
            advise.writeLine(R"({"done":true})");
            continue;
        }
        std::vector<std::uint64_t> errors(line["seconds"].get<std::size_t>());
        std::generate(errors.begin(), errors.end(), [&] { return link.second(); });
        advise.writeLine(json::dump({{"errors", errors}}));
    }
}

/// Each soak is told as one total, as a typed end tells it. The first `longTrials` last two days each.
Conclusion investigateByTotals(RandomLink& link, std::size_t longTrials)
{
    Investigation investigation({link.kit()});
    for (;;) {
        const Advice advice = investigation.advise();
        if (const auto* conclusion = std::get_if<Conclusion>(&advice))
            return *conclusion;
        if (const auto* action = std::get_if<Action>(&advice)) {
            link.perform(*action);
            investigation.handled(*action);
            continue;
        }
        const TrialLog& log = investigation.log();
        const int seconds = log.stretches.size() <= longTrials && log.now().seconds == 0 ? 2 * 24 * 3600 : 30;
        std::uint64_t errors = 0;
        for (int second = 0; second < seconds; ++second)
            errors += link.second();
        investigation.observeTotal(seconds, errors);
    }
}

void benchmark(const Cases& cases)
{
    const auto runbook = [&](Population population, int minutes, bool reseat) {
        return cases.run(population, [=](RandomLink& link) { return followRunbook(link, minutes, reseat); });
    };
    std::vector<double> updateMilliseconds;
    const auto timedAdvice = [&](const Investigation& investigation) {
        Advice advice;
        updateMilliseconds.push_back(millisecondsFor([&] { advice = investigation.advise(); }));
        return advice;
    };
    const auto reasoning = [&](RandomLink& link) { return investigate(link, timedAdvice); };

    const Results ours = cases.run(Population::Mixed, reasoning);
    const Results yardstick = runbook(Population::Mixed, 10, true);
    printHeader("Method");
    printRow("LinkTriage", ours, yardstick);
    const auto stated = [](RandomLink& link) {
        return investigate(link, &Investigation::advise, Basis::Stated);
    };
    const Cases slipping{cases.count, cases.firstSeed, 0.05};
    printRow("LinkTriage, with stated swaps", cases.run(Population::Mixed, stated), yardstick);
    printRow("The same, where 5% of cable swaps are not made", slipping.run(Population::Mixed, stated),
             yardstick);
    for (const bool reseat : {true, false})
        for (const int minutes : {10, 5, 1})
            printRow(
                fmt::format("Runbook {} reseating, {}-minute tests", reseat ? "with" : "without", minutes),
                runbook(Population::Mixed, minutes, reseat), yardstick);

    printHeader("LinkTriage on");
    for (const std::string kind : {"cable", "contact", "switch_port", "nic", "healthy", "two faults"}) {
        const auto ofKind = [&](const Result& result) { return result.kind == kind; };
        printRow(kind, where(ours, ofKind), where(yardstick, ofKind));
    }
    const Cases fewer{cases.count / 2, cases.firstSeed};
    for (const auto& [name, population] : {std::pair("the regular population", Population::Regular),
                                           std::pair("the harsh population", Population::Harsh)})
        printRow(name, fewer.run(population, reasoning), runbook(population, 10, true));

    Results byTotals;
    for (const auto& [name, share, longTrials] :
         {std::tuple("totals of 30 s", 4, 0), {"totals, two trials of two days", 16, 2}}) {
        const Cases some{cases.count / share, cases.firstSeed};
        const Results results = some.run(Population::Mixed, [trials = longTrials](RandomLink& link) {
            return investigateByTotals(link, trials);
        });
        printRow(name, results, yardstick);
        byTotals.insert(byTotals.end(), results.begin(), results.end());
    }

    printCalibration(ours);
    printCalibration(byTotals);

    std::vector<double> loudSoaks;
    for (const Result& result : ours)
        if (result.loudSoak)
            loudSoaks.push_back(*result.loudSoak);
    fmt::print("\n");
    printSpread("Soaking in all for one loud, steady fault", loudSoaks, "s");
    printSpread("Updating the belief and planning", updateMilliseconds, "ms");

    Process advise({cli, "advise"});
    const auto start = Clock::now();
    const Results piped = Cases{500, cases.firstSeed}.run(
        Population::Mixed, [&](RandomLink& link) { return askAdvise(advise, link); });
    fmt::print("500 cases through advise: {:.1f} s, {:.1f}% right.\n",
               std::chrono::duration<double>(Clock::now() - start).count(),
               100 * mean(piped, &Result::right));
}

} // namespace
} // namespace lt::test

int main(int argc, char** argv)
{
    lt::test::benchmark({argc > 1 ? std::stoi(argv[1]) : 4000, argc > 2 ? std::stoull(argv[2]) : 2'000'000});
}
