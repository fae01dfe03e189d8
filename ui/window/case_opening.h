#pragma once

#include "window/open_case.h"

// The ways in which the window comes by a case.
namespace lt {

using OpenedCase = Result<std::unique_ptr<OpenCase>>;

/// A new case, which starts connecting.
OpenedCase openOnNodes(Target target, const std::filesystem::path& file, const Settings& settings,
                       bool sudo = false);
OpenedCase openOnPracticeRack(std::string_view scenario, const std::filesystem::path& file,
                              const Settings& settings, std::optional<std::uint64_t> seed = {});
OpenedCase openByPhone(event::Opened opening, Fabric fabric, const Places& stated,
                       const std::filesystem::path& file, const std::string& pastedText);

/// The follower must have a case.
OpenedCase openFollowed(std::unique_ptr<sharing::CaseSubscriber> follower);

/// Reaches no node until connect(), but to check a link on watch. The user's ssh_config, peer, and login and
/// switch for the same node, replace the case's where `own` has them. The remembered ssh_config replaces only
/// one that is missing. A case that is locked, or can't be written, is
/// only read.
OpenedCase reopenCase(const std::filesystem::path& file, const Target& own, const Settings& site,
                      bool sudo = false);

} // namespace lt
