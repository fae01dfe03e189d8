#pragma once

#include "base/result.h"

#include <vector>

namespace lt {

struct ArchivedFile {
    std::string name;
    std::string content;
};

/// The bytes of a zip file.
Result<std::string> zipOf(const std::vector<ArchivedFile>& files);

} // namespace lt
