#pragma once

#include "base/clock.h"

#include <QString>

#include <filesystem>
#include <string_view>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QFrame;
class QLabel;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QWidget;

// The window's controls. `name` is the object name, and `role` picks a look in resources/style.qss.
namespace lt {

/// Text from a node, a case or the core, without control characters.
QString displayed(std::string_view text);
/// Ends a longer text with an ellipsis.
QString shortenedTo(qsizetype longest, const QString& text);
QString displayedPath(const std::filesystem::path& path);
std::filesystem::path pathFrom(const QString& text);
/// "14:32:05", on this computer's clock.
QString clockTime(Instant at);

void setRole(QWidget* widget, const char* role);

/// Wraps, and never reads its text as markup. Make every label with this.
QLabel* makeLabel(const QString& text, const char* role = "", const QString& name = {});
/// The same on one line, for the window's own short words.
QLabel* makeCaption(const QString& text, const char* role = "", const QString& name = {});
/// Hides the label while it has nothing to say.
void setTextOrHide(QLabel* label, const QString& text);

QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// Offers the actions of its window: type, sounds and colours.
QPushButton* makeViewButton();
QLineEdit* makeField(const QString& spokenName, const QString& name, const QString& placeholder = {});
QComboBox* makeChooser(const QString& spokenName, const QString& name);
QProgressBar* makeBar(const QString& spokenName, const QString& name);
QCheckBox* makeSudoChoice();
QFrame* makeRule();

/// Adds a field under its spoken name and a hint.
void addCaptioned(QBoxLayout* column, QWidget* field, const QString& hint);

/// Replaces a log's text, if it differs, and scrolls to its end.
void showLatest(QPlainTextEdit& log, const QString& text);

/// Adds a card to `parent` and returns the column inside it.
QBoxLayout* addCard(QBoxLayout* parent, const QString& heading, int stretch = 0);

} // namespace lt
