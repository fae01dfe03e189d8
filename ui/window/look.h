#pragma once

#include "desktop/preferences.h"

#include <QObject>

#include <functional>

class QAction;
class QWidget;

namespace lt {

/// Keeps a window in its user's theme and size of type, and gives it the actions that change them.
class Look : public QObject {
    Q_OBJECT

public:
    Look(QWidget* window, Preferences preferences);

    const Preferences& preferences() const { return m_preferences; }
    void noteHosts(const std::vector<std::string>& hosts);
    void noteFile(const std::filesystem::path& path);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QAction* addChoice(const QString& words, const QString& name, bool chosen);
    void change(const std::function<void(Preferences&)>& edit);
    void apply();

    QWidget* m_window;
    Preferences m_preferences;
    Theme m_themeInUse = Theme::Desktop;
};

} // namespace lt
