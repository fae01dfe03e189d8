#pragma once

#include "casefile/step.h"
#include "labs/ibsim_lab.h"

#include <atomic>
#include <mutex>
#include <thread>

namespace lt::test {

/// Settings that keep a lab case short: loud steady faults, and little waiting.
inline constexpr std::string_view quickSettings =
    R"({"settle_seconds":1,"link_wait_seconds":20,"longest_quiet_spell_seconds":0,"faintest_errors_per_minute":60,
        "mpi_check":false})";

/// A technician at one link in the ibsim lab. The simulator has no cable, so this keeps track
/// of what is fitted, and raises error counters for as long as a bad unit is.
class IbsimTechnician {
public:
    struct Fault {
        std::optional<Unit> unit; ///< Nothing: a contact, which the first handling cures.
        std::vector<End> ends;    ///< Where symbol errors are counted.
        bool stuckAtOneLane = false;
    };

    struct Link {
        std::string nearPort; ///< As the simulator names it.
        std::string farSwitch;
        int farPort = 0;
    };

    IbsimTechnician(const IbsimLab& lab, std::vector<Fault> faults,
                    Link link = {R"("node02"[1])", "leaf1", 2});
    ~IbsimTechnician();

    /// Pulls the cable, changes what the step asks for, and plugs in again. Handling raises counters too.
    void perform(const Step& step);

    Setup fitted() const;
    int port() const;

private:
    bool present(const Fault& fault) const;
    void addErrors(End end, int count);
    void applyWidth();

    const IbsimLab& m_lab;
    std::vector<Fault> m_faults;
    mutable std::mutex m_mutex;
    Setup m_fitted;
    Link m_link;
    bool m_handled = false;
    std::map<std::string, int> m_errors; ///< By the simulator's name for the port.
    std::atomic<bool> m_done = false;
    std::thread m_injector;
};

} // namespace lt::test
