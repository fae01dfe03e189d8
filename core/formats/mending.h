#pragma once

// Undoes what mail, terminals and editors do to text. Wrapped and flattened rows need no undoing, since a
// Cursor takes a line break for a space.

#include "base/result.h"

#include <string>
#include <string_view>

namespace lt::formats {

struct PlainText {
    std::string text;     ///< UTF-8, without a byte order mark.
    bool guessed = false; ///< The bytes were no Unicode, and were taken for Windows-1252.
};

/// A file that an editor or a spreadsheet saved, changed in its encoding alone. A problem's cause is a
/// phrase.
Result<PlainText> plainText(std::string_view bytes);

/// Bytes as UTF-8, without transfer encoding, colour codes, HTML or typographic characters.
std::string decoded(std::string_view bytes);

/// Decoded text without quoting, bold marks or timestamps, and with one space or one line break between
/// words. Lines that a parallel shell marked with their node are gathered under a heading for each.
std::string withPlainLayout(std::string_view text);

/// JSON members as lines of "key : value", with lists as "a,b". Other text stays. A JSON library would
/// refuse what tickets hold: documents that are cut off, wrapped or filtered by grep.
std::string withJsonAsLines(std::string_view text);

} // namespace lt::formats
