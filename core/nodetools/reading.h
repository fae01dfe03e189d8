#pragma once

// What the sources of all fabrics share.

#include "formats/formats.h"
#include "nodetools/source.h"

namespace lt::tools {

/// What a tool that was asked about one port has said of it.
formats::PortReport reportOf(const Printed& printed);

/// Some counter that damage on the link would raise has a value.
bool countsErrors(const Readings& readings);

/// Why a tool gave nothing of use, as a sentence.
std::string complaintOf(std::string_view tool, const Printed& printed);

/// The word that follows `word`; empty where there is none.
std::string wordAfter(std::string_view text, std::string_view word);

/// "0x0002c90300b10000/2 perfquery".
std::string originOf(const Endpoint& port, std::string_view way);

Ability noWitness();

/// Adds the ability to read an end's margin, where ethtool gave corrected bits in the sample.
void addMarginAbility(Sample& sample, End end);

/// Believes in test traffic only where the port's own count of packets shows it.
class TrafficProof {
public:
    /// Whether at least `least` packets have come in since the last call.
    bool confirm(const Readings& readings, std::uint64_t least);
    /// Traffic that has once flowed is waited for instead: a moved cable may need a while.
    bool neverFlows() const { return !m_everFlowed && m_tries >= 10; }

private:
    Reading m_packetsIn;
    int m_tries = 0;
    bool m_everFlowed = false;
};

} // namespace lt::tools
