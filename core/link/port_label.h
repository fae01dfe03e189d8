#pragma once

#include "link/description.h"

namespace lt {

/// What is printed on a switch beside one of its logical ports.
struct PortLabel {
    std::string printed; ///< "7", "7/2" on a split port, "4/1" in a twin-port cage.
    bool certain = true;

    bool operator==(const PortLabel&) const = default;
};

/// From the number of ports, their speed and the switch's name. No standard query gives the labels.
PortLabel labelOf(const LinkDescription& link, int logicalPort);

/// "port 7", "port 4/1 (logical 7)", "port 4/1 (logical 7; the label is a guess)".
std::string portText(const PortLabel& label, int logicalPort);

} // namespace lt
