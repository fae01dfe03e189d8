#pragma once

#include "labs/lab.h"

#include <cstdint>

namespace lt::test {

/// Two emulated nodes, node01 and node02, with Soft-RoCE and one cable. See docs/labs.md.
/// A test that uses it carries the label `rxe`.
class RxeLab : public Lab {
public:
    /// What the cable has done to the RoCE frames going one way.
    struct Frames {
        std::uint64_t seen = 0;
        std::uint64_t corrupted = 0;
        int lastDscp = 0;
    };

    RxeLab() : Lab("rxe-lab.sh", {}) {}

    /// Both return once the ports at both ends have followed. Faults stay as they were.
    void pull() const { perform("pull"); }
    void plug() const { perform("plug"); }

    /// Damages a share of the RoCE frames that are sent to `node`.
    void corrupt(int percent, const std::string& node) const
    {
        perform("corrupt", {std::to_string(percent), node});
    }
    void heal() const { perform("heal"); }

    Frames framesTo(const std::string& node) const;
};

} // namespace lt::test
