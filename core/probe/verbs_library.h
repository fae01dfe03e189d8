#pragma once

#include "base/result.h"

#include <memory>

struct ibv_context;

namespace lt::probe {

template <class T>
using VerbsObject = std::unique_ptr<T, int (*)(T*)>;
using VerbsDevice = VerbsObject<ibv_context>;

/// Loads the node's own libibverbs on first use.
Result<VerbsDevice> openVerbsDevice(const std::string& name);

} // namespace lt::probe
