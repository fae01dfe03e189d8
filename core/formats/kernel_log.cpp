// What drivers tell the kernel's log about links and modules, as dmesg, syslog and the journal show it.

#include "base/text.h"
#include "formats/rules.h"
#include "formats/values.h"

#include <algorithm>
#include <utility>

namespace lt::formats {
namespace {

using Kind = LinkEvent::Kind;

/// A cursor at the start of the word before the one at `position`.
Cursor atWordBefore(Cursor in, std::size_t position)
{
    in.moveTo(position);
    in.moveTo(position - std::min(position, in.previousWord().size() + 1));
    return in;
}

bool isPciAddress(std::string_view word)
{
    return word.size() == 12 && word[4] == ':' && word[7] == ':' && word[10] == '.';
}

/// The device stands just before the message, often behind its PCI address.
bool addLinkEvent(const Cursor& in, Collector& out, Kind kind, std::string_view detail = {})
{
    auto before = atWordBefore(in, in.position() - in.taken().size());
    // mlx5 puts "port_module:252:(pid 0):" between the two in its errors.
    if (before.previousWord().ends_with(":(pid"))
        before = atWordBefore(in, atWordBefore(in, before.position()).position());
    auto device = before.word();
    const bool labelled = device.ends_with(':');
    device.remove_suffix(labelled ? 1 : 0);
    const auto fits = [](char c) {
        return (c >= 'a' && c <= 'z') || isDigit(c) || contains("_.:-NP", {&c, 1});
    };
    const bool named = device.size() > 2 && device != "mlx5_core" && std::ranges::all_of(device, fits) &&
                       (std::ranges::any_of(device, isDigit) || (labelled && device.starts_with("en")));
    if (!named || (!labelled && !in.taken().starts_with("NIC"))) {
        // Only a module's error is plain enough to count without its device.
        if (kind != Kind::ModuleError)
            return false;
        device = {};
    }
    if (const auto address = before.previousWord().substr(0, 12);
        isPciAddress(address) && !device.empty() && !isPciAddress(device))
        out.interfaceAt[std::string(address)] = device;
    out.add(LinkEvent{kind, out.node(), std::string(device), std::exchange(out.kernelSeconds, {}),
                      knownText(detail)});
    return true;
}

bool readLinkMessage(Cursor& in, Collector& out)
{
    auto word = lowerCase(in[in[1].empty() ? 0 : 1]);
    if (word.ends_with('.'))
        word.pop_back();
    if (word == "up" || word == "active" || word == "port_active")
        return addLinkEvent(in, out, Kind::Up);
    return (word == "down" || word == "port_down") && addLinkEvent(in, out, Kind::Down);
}

bool readCarrierMessage(Cursor& in, Collector& out)
{
    return addLinkEvent(in, out, in.taken().starts_with("Lost") ? Kind::Down : Kind::Up);
}

bool readModuleMessage(Cursor& in, Collector& out)
{
    if (in[1] == "error")
        return addLinkEvent(in, out, Kind::ModuleError,
                            in.line().substr(0, in.line().find(" [")).substr(in.sees(",") ? 1 : 0));
    return in[1].ends_with("plugged") &&
           addLinkEvent(in, out, in[1] == "plugged" ? Kind::Plugged : Kind::Unplugged);
}

bool readKernelTime(Cursor& in, Collector& out)
{
    if (contains(in[0], "."))
        out.kernelSeconds = decimalNumber(in[0]);
    return contains(in[0], ".");
}

/// syslog's "Mar  3 04:05:06 cn17 kernel:".
bool readSyslogNode(Cursor& in, Collector& out)
{
    const auto node = atWordBefore(in, in.position() - in.taken().size());
    if ((node.atLineStart() || contains(node.previousWord(), ":")) && node.sees("%n kernel:") &&
        contains(node.line(), "kernel:") && node.word() != out.node())
        out.startNode(knownText(node.word()));
    return true;
}

} // namespace

Rules kernelLogRules()
{
    static constexpr Rule rules[] = {
        {"[ %f]", readKernelTime},
        {"kernel:", readSyslogNode},
        {"NIC Link is %n", readLinkMessage},
        {"Link is %n", readLinkMessage},
        {"Link %n", readLinkMessage},
        {"link %n", readLinkMessage},
        {"Port: %u Link %n", readLinkMessage},
        {"logical state changed to %n", readLinkMessage},
        {"Lost carrier", readCarrierMessage},
        {"Gained carrier", readCarrierMessage},
        {"Port module event: module %u, Cable %n", readModuleMessage},
        {"Port module event[error]: module %u, Cable %n", readModuleMessage},
    };
    return rules;
}

} // namespace lt::formats
