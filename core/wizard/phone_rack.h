#pragma once

#include "casefile/events.h"
#include "rack/rack.h"

#include <functional>
#include <memory>

// A case by phone: the program never reaches the link, and a person reads everything out.
namespace lt {

/// `device` is NAME, NAME:PORT or empty.
Result<Target> targetByPhone(const std::string& host, const std::string& device);

/// What is known of such a link before anything is read.
LinkDescription linkByPhone(const Target& target, Fabric fabric);

/// A rack that has one link and a clock, and reads nothing.
std::shared_ptr<Rack> phoneRack(LinkDescription link, std::function<Instant()> clock = steadyNow);

} // namespace lt
