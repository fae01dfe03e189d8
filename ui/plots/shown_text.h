#pragma once

#include "base/clock.h"

#include <QString>

#include <filesystem>
#include <string_view>

// Text, paths and times as they are shown.
namespace lt {

/// Text from a node, a case or the core, without control characters.
QString displayed(std::string_view text);
/// The same, fit for one line of a list or a drawing.
QString oneLine(const std::string& text);
/// Ends a longer text with an ellipsis.
QString shortenedTo(qsizetype longest, const QString& text);
QString displayedPath(const std::filesystem::path& path);
std::filesystem::path pathFrom(const QString& text);
/// "14:32:05", on this computer's clock.
QString clockTime(Instant at);
/// "2027-01-31 14:32", on the same clock.
QString dateAndTime(Instant at);

} // namespace lt
