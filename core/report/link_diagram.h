#pragma once

#include "casefile/case_record.h"

namespace lt {

struct DiagramPart {
    std::string label;     ///< "Cable".
    std::string caption;   ///< Under the label: "68%", "spare 1". May be empty.
    bool toHandle = false; ///< The step at hand is about it.
    bool faulty = false;

    bool operator==(const DiagramPart&) const = default;
};

struct DiagramPort {
    int number = 0;
    bool taken = false; ///< By another link, or disabled.
    std::string label;  ///< As printed on the switch; empty where that is the number.

    bool operator==(const DiagramPort&) const = default;
};

enum class FarKind { Unknown, Switch, Adapter };

/// What to draw of a link, for the window and the report alike.
struct LinkDiagram {
    std::string node;    ///< "node02".
    std::string adapter; ///< "mlx5_0 port 1".
    FarKind farKind = FarKind::Unknown;
    std::string farNode;
    std::string farAdapter;         ///< Only where the far end is an adapter.
    std::vector<DiagramPort> ports; ///< The switch's, in rising order.
    std::optional<int> currentPort;
    std::optional<int> targetPort; ///< The port to move the cable to.
    bool optics = false;           ///< Without it, the two modules aren't drawn.
    EnumMap<Part, DiagramPart> parts;
    PortState state = PortState::Unknown;
    std::string stateText; ///< "Link up".
    std::string rate;

    bool operator==(const LinkDiagram&) const = default;
};

/// The link as it is now, with the pending step's parts to handle. Once a part is found faulty, it is the
/// link as it was found: the verdict is about those parts, not the spares in their place.
LinkDiagram diagramOf(const CaseRecord& record);

} // namespace lt
