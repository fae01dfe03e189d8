#pragma once

// What can be read of one link, before any case; as text and JSON, and as a bundle for a bug report.

#include "casefile/events.h"
#include "diagnosis/speed.h"
#include "link/raw_replies.h"

namespace lt {

struct CheckItem {
    std::string id; ///< For scripts: a Measure's name, or "near_parts" and the like.
    std::string title;
    bool available = false;
    std::string detail; ///< How it is read, or why it isn't. Whole sentences.
    std::string fix;    ///< The one command or right that is missing; empty where `detail` says all.
};

struct ToolOutput {
    std::string command;
    std::string output;
};

struct LinkCheck {
    Target target;
    LinkDescription link;
    std::vector<std::string> leftOut; ///< Why some of the node's devices are no ports.
    std::vector<CheckItem> items;
    Speed speed;
    RawReplies replies;
    std::vector<ToolOutput> tools;
    std::vector<std::string> accounts; ///< The jobs' owners, which a bundle masks.
};

/// These take the checks of one node's ports.
std::string checkText(std::span<const LinkCheck> checks);
std::string checkJson(std::span<const LinkCheck> checks);

/// The same JSON with the raw replies, and with aliases in place of host names and addresses.
std::string checkBundle(std::span<const LinkCheck> checks);

} // namespace lt
