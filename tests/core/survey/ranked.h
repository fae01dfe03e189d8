#pragma once

#include "survey/wording.h"

#include <gmock/gmock.h>

namespace lt::survey {

/// Links between nodes whose names say what they are: switches begin with "sw".
class Ranked : public testing::Test {
protected:
    static Readings counting(const std::string& name, std::uint64_t value)
    {
        return {{name, {value, counterNamed(name)->bits}}};
    }

    EndSeen at(const std::string& node, int port, std::optional<Readings> counters = Readings())
    {
        const bool isSwitch = node.starts_with("sw");
        return {{ledger.nodeFor({node, "", "", isSwitch, isSwitch ? switchPorts : 0}), port},
                "test",
                std::move(counters)};
    }

    void see(EndSeen a, std::optional<EndSeen> b, PortState state = PortState::Active, int lanes = 4)
    {
        ledger.add({Fabric::InfiniBand, std::move(a), std::move(b), state, LinkRate{lanes, 50'000}});
    }

    std::vector<std::string> worst(int seconds)
    {
        ledger.endSweep();
        ranking = rank(ledger, Seconds(seconds));
        std::vector<std::string> found;
        for (std::size_t index = 0; index < ranking.troubled; ++index)
            found.push_back(ranking.nodes[ranking.links[index].a.place.node].name + " " +
                            std::string(nameOf(*ranking.links[index].trouble)));
        return found;
    }

    std::string finding(std::size_t index) const { return findingText(ranking, ranking.links.at(index)); }

    int switchPorts = 36;
    Ledger ledger;
    Ranking ranking;
};

} // namespace lt::survey
