#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace lt {

using CsvRow = std::vector<std::string>;

/// Text from a node or a person as one quoted cell, which a spreadsheet won't run as a formula.
std::string textCell(std::string_view raw);

/// The cells must be numbers, plain words or from textCell().
void appendRow(std::string& csv, const CsvRow& row);

} // namespace lt
