#pragma once

#include "base/overloaded.h"
#include "rack/node_rack.h"
#include "support/process.h"
#include "support/programs.h"

#include <gmock/gmock.h>

namespace lt::test {

/// What a rack has told so far.
struct Heard {
    struct Counter {
        Reading reading;
        std::string origin;
    };

    std::vector<std::string> progress;
    std::vector<news::LoginQuestion> questions;
    std::vector<PortSummary> ports;
    std::string sudoWouldAdd;
    std::vector<LinkDescription> descriptions;
    std::vector<LinkState> links;
    PerEnd<std::map<std::string, std::vector<Counter>, std::less<>>> counters;
    std::vector<LatencySummary> latencies;
    std::vector<PerEnd<PortDetails>> inspections;
    std::map<std::string, news::ToolRan> tools;
    std::vector<Problem> losses;
    std::optional<Problem> failure;

    void add(const News& item)
    {
        EXPECT_FALSE(failure) << "news after the failure";
        std::visit(
            Overloaded{
                [&](const news::Progress& step) { progress.push_back(step.text); },
                [&](const news::LoginQuestion& question) { questions.push_back(question); },
                [&](const news::PortsFound& found) {
                    ports = found.ports;
                    sudoWouldAdd = found.sudoWouldAdd;
                },
                [&](const news::LinkDescribed& described) { descriptions.push_back(described.description); },
                [&](const news::LinkSeen& seen) {
                    EXPECT_FALSE(descriptions.empty()) << "a sample before the first description";
                    links.push_back(seen.link);
                },
                [&](const Observation& read) {
                    for (const auto& [name, reading] : read.readings)
                        counters[read.end][name].push_back({reading, read.origin});
                },
                [&](const news::LatencyMeasured& measured) { latencies.push_back(measured.latency); },
                [&](const news::PortsInspected& inspected) { inspections.push_back(inspected.ends); },
                [&](const news::ToolRan& ran) { EXPECT_TRUE(tools.emplace(ran.id, ran).second) << ran.id; },
                [&](const news::ContactLost& lost) { losses.push_back(lost.problem); },
                [&](const news::Failed& failed) { failure = failed.problem; },
                [](const auto&) {},
            },
            item.what);
    }

    LinkState link() const { return links.empty() ? LinkState() : links.back(); }
    LinkDescription description() const
    {
        return descriptions.empty() ? LinkDescription() : descriptions.back();
    }

    Counter last(End end, std::string_view name) const
    {
        const auto found = counters[end].find(name);
        return found == counters[end].end() ? Counter() : found->second.back();
    }
    std::optional<std::uint64_t> value(End end, std::string_view name) const
    {
        return last(end, name).reading.value;
    }

    std::string detail(Measure measure) const
    {
        const auto latest = description();
        for (const auto& ability : latest.abilities)
            if (ability.measure == measure)
                return ability.detail;
        return {};
    }
};

/// A rack of real nodes, and what it has told.
struct Observer : Heard {
    explicit Observer(NodeAccess access) : rack(connectToNodes(std::move(access))) {}

    testing::AssertionResult until(const std::function<bool()>& holds)
    {
        bool held = false;
        eventually([&] {
            for (const auto& item : rack->poll())
                add(item);
            held = holds();
            return held || failure;
        });
        if (held)
            return testing::AssertionSuccess();
        if (failure)
            return testing::AssertionFailure() << "the rack failed: " << failure->text();
        return testing::AssertionFailure()
               << "it never happened; traffic: " << detail(Measure::Traffic)
               << (losses.empty() ? "" : " Last loss of contact: " + losses.back().text());
    }

    testing::AssertionResult untilSamples(std::size_t count)
    {
        count += links.size();
        return until([&] { return links.size() >= count; });
    }

    /// Waits for the ports, then for the first sample.
    testing::AssertionResult watch(const WatchRequest& request)
    {
        if (auto found = until([&] { return !ports.empty(); }); !found)
            return found;
        rack->watch(request);
        descriptions.clear();
        links.clear();
        return untilSamples(1);
    }

    Problem awaitFailure()
    {
        EXPECT_TRUE(until([&] { return failure.has_value(); }));
        return failure.value_or(Problem());
    }

    std::unique_ptr<Rack> rack;
};

} // namespace lt::test
