#pragma once

#include <QString>

#include <string>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QDialog;
class QFrame;
class QLabel;
class QLayout;
class QLineEdit;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QScrollArea;
class QWidget;

// The window's controls. `name` is the object name, and `role` picks a look in resources/style.qss.
namespace lt {

/// Whenever `container` gets the focus, `first` takes it. Unlike a focus proxy, this doesn't make the Tab key
/// skip what stands before `first`.
void handFocusOn(QWidget* container, QWidget* first);

void setRole(QWidget* widget, const char* role);

/// Wraps, and never reads its text as markup. Make every label with this.
QLabel* makeLabel(const QString& text, const char* role = "", const QString& name = {});
/// The same on one line, for the window's own short words.
QLabel* makeCaption(const QString& text, const char* role = "", const QString& name = {});
/// Hides the label while it has nothing to say.
void setTextOrHide(QLabel* label, const QString& text);

QPushButton* makeButton(const QString& text, const QString& name, const char* role = "");
/// Offers the actions of its window: type, sounds, colours, recent cases and help.
QPushButton* makeViewButton();
QLineEdit* makeField(const QString& spokenName, const QString& name, const QString& placeholder = {});
/// Without the spaces around it.
std::string typedIn(const QLineEdit& field);
QComboBox* makeChooser(const QString& spokenName, const QString& name);
QProgressBar* makeBar(const QString& spokenName, const QString& name);
QCheckBox* makeSudoChoice();
QFrame* makeRule();
QLabel* makeLogo(int size);
/// Scrolls `content` where it is too high.
QScrollArea* makeScroller(const QString& spokenName, QLayout* content);
/// It is deleted once closed.
QDialog* makeDialog(QWidget* parent, const QString& title, const QString& name);
/// Makes a dialog so high that its scroller needn't scroll.
void resizeToContent(QDialog& dialog, int width);
QPushButton* makeCloseButton(QDialog* dialog);

/// Adds a field under its spoken name and a hint.
void addCaptioned(QBoxLayout* column, QWidget* field, const QString& hint);

enum class Browse { File, NewFile, Folder };
/// Fills `field` from a file dialog, which finishes its editing. Its name is the field's, with "Browse" after
/// it. The dialog starts at what the field holds, or else in `folder`.
QPushButton* makeBrowseButton(QLineEdit* field, Browse kind, const QString& filter = {},
                              const QString& folder = {});
/// The same as addCaptioned, with that button beside the field.
void addFileField(QBoxLayout* column, QLineEdit* field, const QString& hint, Browse kind,
                  const QString& filter = {}, const QString& folder = {});

/// Replaces a log's text, if it differs, and scrolls to its end.
void showLatest(QPlainTextEdit& log, const QString& text);

/// Adds a card to `parent` and returns the column inside it.
QBoxLayout* addCard(QBoxLayout* parent, const QString& heading, int stretch = 0);

} // namespace lt
