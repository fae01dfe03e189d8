#pragma once

#include "base/result.h"
#include "casefile/vendor_template.h"

#include <filesystem>

namespace lt {

inline constexpr std::string_view generalTemplateId = "general";

/// Of the built-in templates and of those in the site's and the user's templates/ folders.
std::vector<std::string> templateIds();

/// Empty for a template that is only built in, or doesn't exist.
std::filesystem::path fileOfTemplate(const std::string& idOrPath);

/// A template's file as it stands. The user's hides the site's, and that the built-in one.
/// A name with a slash, or that ends in .json, is a path.
Result<std::string> templateText(const std::string& idOrPath);

/// A built-in one comes in the user's language.
Result<VendorTemplate> loadTemplate(const std::string& idOrPath);

/// The user's own copy of a template, made where there is none yet.
Result<std::filesystem::path> editableTemplate(const std::string& id);

} // namespace lt
