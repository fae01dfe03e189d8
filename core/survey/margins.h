#pragma once

#include "survey/ranking.h"

namespace lt::survey {

/// By what rose in `seconds`, or by the totals. Nothing where the bits that the port received are unknown.
std::optional<EndMargin> marginOf(const Ledger::Port& port, Fabric fabric, const LinkRate& rate,
                                  Seconds seconds, const Limits& limits);

} // namespace lt::survey
