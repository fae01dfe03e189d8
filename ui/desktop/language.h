#pragma once

#include <filesystem>

namespace lt {

/// Puts tr(), i18n() and Qt's own dialogs into the user's language, where `folder` has a catalogue for it.
/// Call it once, after the application object is made and before any widget is.
void speakUsersLanguage(const std::filesystem::path& folder);

} // namespace lt
