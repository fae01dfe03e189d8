#pragma once

#include "casefile/step.h"
#include "labs/ibsim_lab.h"

#include <fmt/core.h>

#include <functional>
#include <thread>

namespace lt::test {

/// A technician at node02's link, in a lab with signal counters. Each link-up gets its raw bit error rate at
/// the switch from `rawRate`, and each cable has a serial number.
class SignalTechnician {
public:
    using RawRate = std::function<double(const Setup& fitted, int linkUp)>;

    SignalTechnician(const IbsimLab& lab, RawRate rawRate, int drops = 0)
        : m_lab(lab), m_rawRate(std::move(rawRate)), m_drops(drops)
    {
        lab.setDevice(IbsimLab::leaf1, "serial LAB-SWITCH1");
        write();
    }

    void perform(const Step& step)
    {
        if (!step.physical())
            return;
        m_lab.console({R"(Unlink "node02"[1])"});
        std::this_thread::sleep_for(Milliseconds(700));
        if (step.unit)
            m_fitted[step.unit->part] = step.unit->number;
        m_port = step.port.value_or(m_port);
        ++m_linkUps;
        drop(1);
        m_lab.console({fmt::format(R"(Link "node02"[1] "leaf1"[{}])", m_port)});
    }

    /// As both ends count it.
    void drop(int times)
    {
        m_drops += times;
        write();
    }

    const Setup& fitted() const { return m_fitted; }

private:
    void write() const
    {
        const auto lines = [&](double rate) {
            constexpr double bits = 212.5e9;
            return fmt::format("module 3\nvendor Lab\nserial LAB-CABLE{}\nlink_downs {}\nbits {}/s\nlane1 "
                               "{}/s\nbin0 {}/s\nbin1 {}/s\n",
                               m_fitted[Part::Cable], m_drops, bits, bits * rate, bits / 5440 - bits * rate,
                               bits * rate);
        };
        m_lab.setPort(IbsimLab::node02, 1, lines(1e-10));
        m_lab.setPort(IbsimLab::leaf1, m_port, lines(m_rawRate(m_fitted, m_linkUps)));
    }

    const IbsimLab& m_lab;
    RawRate m_rawRate;
    int m_drops;
    Setup m_fitted;
    int m_port = 2;
    int m_linkUps = 0;
};

} // namespace lt::test
