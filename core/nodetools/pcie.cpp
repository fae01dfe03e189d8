#include "base/clock.h"
#include "base/numbers.h"
#include "base/text.h"
#include "nodetools/device_script.h"
#include "nodetools/sources.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace lt::tools {
namespace {

/// Seldom, since a process on the node disturbs the probe's timing.
constexpr Seconds pciePeriod(30);

// One line for each function, from the adapter up to the CPU.
constexpr std::string_view pcieLines = R"sh(
[ -n "$pci" ] && [ ! -d "$home/physfn" ] || exit 0
first_word() { { read -r word _ <"$home/$1"; } 2>/dev/null || word=; printf ' %s' "${word:--}"; }
total() { printf ' %s' "$(sed -n 's/^TOTAL_ERR_[A-Z]* //p' "$home/aer_dev_$1" 2>/dev/null | grep . || echo -)"; }
while case ${home##*/} in pci*) false ;; *:*:*.*) ;; *) false ;; esac; do
    printf %s "${home##*/}"
    for file in vendor current_link_width current_link_speed max_link_width max_link_speed; do first_word $file; done
    total correctable; total nonfatal; total fatal
    echo
    home=${home%/*}
done
)sh";

struct PciFunction {
    std::string address;
    std::string vendor;
    bool emulated = false;
    std::optional<PcieRate> rate;
    std::optional<PcieRate> best;
    std::optional<std::uint64_t> corrected;
    std::optional<std::uint64_t> uncorrected;
};

std::optional<PcieRate> pcieRateIn(std::string_view lanes, std::string_view gigatransfers)
{
    const auto width = numberWithin(lanes, 1, 32);
    const auto speed = numberWithin(gigatransfers, 1.0, 1000.0);
    return width && speed ? std::optional(PcieRate{*width, static_cast<int>(std::lround(*speed * 1000))})
                          : std::nullopt;
}

std::optional<std::uint64_t> sumOf(const std::optional<std::uint64_t>& a,
                                   const std::optional<std::uint64_t>& b)
{
    return a && b ? *a + *b : a ? a : b;
}

std::vector<PciFunction> functionsIn(std::string_view output)
{
    // The bridges of QEMU, VMware, Hyper-V and Amazon give made-up rates. QEMU's switch poses as one of TI's.
    constexpr auto hypervisors = names("0x1b36", "0x15ad", "0x1414", "0x1d0f", "0x104c");
    std::vector<PciFunction> functions;
    for (const std::string_view line : piecesOf(output, "\n"))
        if (const auto words = piecesOf(line, " "); words.size() == 9)
            functions.push_back(
                {printable(words[0].substr(0, 20)), std::string(words[1]),
                 std::ranges::count(hypervisors, words[1]) > 0, pcieRateIn(words[2], words[3]),
                 pcieRateIn(words[4], words[5]), numberIn<std::uint64_t>(words[6]),
                 sumOf(numberIn<std::uint64_t>(words[7]), numberIn<std::uint64_t>(words[8]))});
    return functions;
}

class PcieSource final : public Source {
public:
    PcieSource(Shell& host, const Endpoint& port) : m_host(host), m_script(pcieScript(port)) {}

    Sample read(const ReadOptions& options) override
    {
        // A link that has been down may be back on another adapter, or in another slot.
        if (!options.brief && (std::exchange(m_state, options.link.state) != options.link.state ||
                               (m_pcie && steadyNow() >= m_readAt))) {
            m_readAt = steadyNow() + pciePeriod;
            if (const Printed said = m_host.ask(m_script); said.ok())
                m_pcie = pcieIn(said.text);
        }
        return {.description = {.pcie = m_pcie}};
    }

private:
    Shell& m_host;
    std::string m_script;
    std::optional<PortState> m_state;
    Instant m_readAt;
    std::optional<PcieLink> m_pcie;
};

} // namespace

std::string pcieScript(const Endpoint& port)
{
    return deviceScript(port) + std::string(pcieLines);
}

std::optional<PcieLink> pcieIn(std::string_view output)
{
    auto functions = functionsIn(output);
    if (functions.empty())
        return std::nullopt;
    // ConnectX-8 and BlueField hold a PCIe switch, whose upper port is the card's edge. Such a card is made
    // to work in a slower slot: its traffic comes from a second slot, or from a GPU below that switch.
    if (functions.size() > 3 && functions[0].vendor == "0x15b3" && functions[2].vendor == "0x15b3") {
        functions.erase(functions.begin(), functions.begin() + 2);
        if (auto& best = functions[0].best; best && functions[1].best)
            best->megatransfers = std::min(best->megatransfers, functions[1].best->megatransfers);
    }
    const PciFunction& adapter = functions.front();
    if (!adapter.rate || !adapter.best || adapter.emulated)
        return std::nullopt;
    PcieLink pcie{adapter.address, *adapter.rate, *adapter.best};
    // Each end of a link counts the errors that it receives.
    const PciFunction slot = functions.size() > 1 && !functions[1].emulated ? functions[1] : PciFunction();
    pcie.slotCan = slot.best;
    pcie.correctedErrors = sumOf(adapter.corrected, slot.corrected);
    pcie.uncorrectedErrors = sumOf(adapter.uncorrected, slot.uncorrected);
    // Above the slot, the upper port of each switch begins another link.
    for (std::size_t index = 2; index < functions.size(); index += 2)
        if (const auto& rate = functions[index].rate;
            rate && !functions[index].emulated &&
            (!pcie.above || rate->gigabitsPerSecond() < pcie.above->gigabitsPerSecond()))
            pcie.above = rate;
    return pcie;
}

std::unique_ptr<Source> openPcie(Machines& machines, const Port& port)
{
    Endpoint adapter = port.summary.endpoint;
    if (adapter.device.empty())
        adapter = {.device = port.interface, .port = 1};
    if (adapter.isSwitch || adapter.device.empty() || port.summary.fabric == Fabric::Myrinet)
        return nullptr;
    return std::make_unique<PcieSource>(machines.host(), adapter);
}

} // namespace lt::tools
