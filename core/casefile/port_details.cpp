#include "casefile/port_details.h"

#include "base/i18n.h"

#include <algorithm>
#include <array>

namespace lt {
namespace {

/// Half of one part's label and half of another's would name neither.
bool mayBeOnePart(const Identity& one, const Identity& other)
{
    return one.serial.empty() || other.serial.empty() || one.serial == other.serial;
}

void fillIdentity(Identity& identity, const Identity& more)
{
    if (!mayBeOnePart(identity, more))
        return;
    for (const auto field :
         {&Identity::vendor, &Identity::partNumber, &Identity::serial, &Identity::revision})
        if ((identity.*field).empty())
            identity.*field = more.*field;
}

void fillLight(formats::Gauge& gauge, const LightLevels& light)
{
    if (gauge.lanes.empty())
        gauge.lanes.assign(light.lanesDbm.begin(), light.lanesDbm.end());
    if (!gauge.low && !gauge.high) {
        gauge.low = light.lowDbm;
        gauge.high = light.highDbm;
    }
}

void fillModule(formats::Module& module, const PortDetails& details)
{
    if (!mayBeOnePart(module.identity, details.module))
        return;
    module.unreadable = module.unreadable && details.module == Identity();
    fillIdentity(module.identity, details.module);
    module.copper = module.copper ? module.copper : details.copper;
    module.separable = module.separable ? module.separable : details.separable;
    fillLight(module.receivedDbm, details.received);
    fillLight(module.sentDbm, details.sent);
    if (module.celsius.lanes.empty() && details.celsius)
        module.celsius.lanes = {details.celsius};
}

/// Without a full stop. Empty for "none" and "unknown".
std::string downCodeText(int code)
{
    struct Codes {
        int first;
        int last;
        const char* words;
    };
    constexpr auto known = std::to_array<Codes>({
        {2, 2, i18nLater("too many bit errors")},
        {3, 6, i18nLater("the receiver lost its lock on the signal")},
        {9, 9, i18nLater("too many bit errors")},
        {10, 10, i18nLater("damaged blocks were sent again for too long")},
        {13, 13, i18nLater("too many damaged packets")},
        {15, 18, i18nLater("a command took the link down")},
        {20, 20, i18nLater("the other end reported a fault")},
        {21, 21, i18nLater("the other end began to train the link again")},
        {22, 22, i18nLater("a command took the link down")},
        {23, 23, i18nLater("the cable was unplugged")},
        {24, 24, i18nLater("the module couldn't be read")},
        {25, 25, i18nLater("the module was too hot")},
        {26, 27, i18nLater("the module drew too much power")},
        {28, 30, i18nLater("the bit error rate passed the port's limit")},
        {32, 37, i18nLater("the other end took the link down")},
    });
    const auto found = std::ranges::find_if(
        known, [&](const Codes& each) { return each.first <= code && code <= each.last; });
    if (found != known.end())
        return std::string(translated(found->words));
    return code <= 1 ? "" : i18n("NVIDIA's code %1", code);
}

} // namespace

PartsRead withDetails(PartsRead parts, const PerEnd<PortDetails>& details)
{
    for (const End end : valuesOf<End>()) {
        fillIdentity(parts.ends[end].endpoint.identity, details[end].chassis);
        fillModule(parts.ends[end].module, details[end]);
    }
    // On a link between switches, the near one stands where the adapter would.
    fillIdentity(parts.adapter, details[End::Near].chassis);
    return parts;
}

std::string linkDownReasonText(const LinkDownReason& reason)
{
    const std::string own = downCodeText(reason.own);
    const std::string partners = downCodeText(reason.partners);
    std::string text;
    const auto add = [&](const std::string& sentence) { text += (text.empty() ? "" : " ") + sentence; };
    if (!own.empty())
        add(i18n("Reason at this port: %1.", own));
    if (!partners.empty())
        add(i18n("Reason at the other end: %1.", partners));
    if (reason.intended.value_or(false))
        add(i18n("The link was taken down on purpose."));
    else if (reason.ownReceiver)
        add(*reason.ownReceiver ? i18n("This port's receiver gave up first.")
                                : i18n("The other end's receiver gave up first."));
    return text;
}

} // namespace lt
