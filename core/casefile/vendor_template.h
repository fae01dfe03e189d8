#pragma once

#include <string>
#include <vector>

namespace lt {

/// Adds a field to the paperwork, or changes the usual one that has its key.
struct TemplateField {
    std::string key;
    std::string label; ///< Empty: the usual one.
    bool required = false;
    bool severalLines = false;

    bool operator==(const TemplateField&) const = default;
};

/// The fields and wording of an RMA request to one vendor. Empty text keeps the usual words.
struct VendorTemplate {
    std::string id;   ///< Its file's name, without ".json".
    std::string name; ///< "NVIDIA".
    std::string title;
    std::string request; ///< What is asked of the vendor, in a sentence or two.
    std::vector<TemplateField> fields;
    std::vector<std::string> reminders; ///< For whoever sends the request; not part of it.

    bool operator==(const VendorTemplate&) const = default;
};

} // namespace lt
