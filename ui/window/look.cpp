#include "window/look.h"

#include "window/style.h"

#include <QAction>
#include <QActionGroup>
#include <QApplication>
#include <QWidget>

namespace lt {

Look::Look(QWidget* window, Preferences preferences)
    : QObject(window), m_window(window), m_preferences(std::move(preferences))
{
    QAction* large = addChoice(tr("Large type"), "largeType", m_preferences.largeType);
    large->setShortcut(Qt::Key_F9);
    connect(large, &QAction::toggled, this,
            [this](bool on) { change([on](Preferences& chosen) { chosen.largeType = on; }); });
    QAction* sound = addChoice(tr("Sounds"), "sounds", m_preferences.sound);
    sound->setShortcut(Qt::Key_F8);
    connect(sound, &QAction::toggled, this,
            [this](bool on) { change([on](Preferences& chosen) { chosen.sound = on; }); });

    auto* themes = new QActionGroup(this);
    const EnumMap<Theme, QString> words{{tr("The desktop's colours"), tr("Light"), tr("Dark")}};
    for (const Theme theme : valuesOf<Theme>()) {
        QAction* choice =
            themes->addAction(addChoice(words[theme], nameOf(theme).data(), m_preferences.theme == theme));
        connect(choice, &QAction::triggered, this,
                [this, theme] { change([theme](Preferences& chosen) { chosen.theme = theme; }); });
    }
    window->installEventFilter(this);
    apply();
}

QAction* Look::addChoice(const QString& words, const QString& name, bool chosen)
{
    auto* action = new QAction(words, this);
    action->setObjectName(name);
    action->setCheckable(true);
    action->setChecked(chosen);
    m_window->addAction(action);
    return action;
}

void Look::noteHosts(const std::vector<std::string>& hosts)
{
    change([&](Preferences& preferences) {
        for (const std::string& host : hosts)
            preferences.noteHost(host);
    });
}

void Look::noteFile(const std::filesystem::path& path)
{
    change([&](Preferences& preferences) { preferences.noteFile(path); });
}

void Look::change(const std::function<void(Preferences&)>& edit)
{
    edit(m_preferences);
    apply();
    remember(edit);
}

void Look::apply()
{
    if (std::exchange(m_themeInUse, m_preferences.theme) != m_preferences.theme)
        QApplication::setPalette(paletteFor(m_preferences.theme));
    if (const QString sheet = styleSheetFor(QApplication::palette(), m_preferences.largeType);
        sheet != m_window->styleSheet())
        m_window->setStyleSheet(sheet);
}

bool Look::eventFilter(QObject* watched, QEvent* event)
{
    if (event->type() == QEvent::ApplicationPaletteChange)
        apply();
    return QObject::eventFilter(watched, event);
}

} // namespace lt
