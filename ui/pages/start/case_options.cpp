#include "pages/start/case_options.h"

#include "base/i18n.h"
#include "base/numbers.h"
#include "casefile/site_settings.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QScrollArea>

namespace lt {
namespace {

class OptionsForm {
public:
    OptionsForm(QBoxLayout* column, const CaseOptions& options)
        : m_folders(options.historyFolders),
          m_device(makeField(QObject::tr("Device"), "optionDevice", QObject::tr("The likeliest suspect"))),
          m_switch(makeField(QObject::tr("Switch"), "optionSwitch", QObject::tr("HOST or HOST:INTERFACE"))),
          m_sudo(makeSudoChoice()), m_noProbe(new QCheckBox(QObject::tr("Upload no probe"))),
          m_settings(makeField(QObject::tr("Settings"), "optionSettings")),
          m_history(makeField(QObject::tr("More cases"), "optionHistory")),
          m_seed(makeField(QObject::tr("Practice seed"), "optionSeed", QObject::tr("Random")))
    {
        m_device->setText(displayed(options.device));
        m_switch->setText(displayed(options.linuxSwitch));
        m_sudo->setChecked(options.sudo);
        m_sudo->setToolTip(QObject::tr("Read the nodes as root."));
        m_noProbe->setObjectName("noProbe");
        m_noProbe->setChecked(options.noProbe);
        m_noProbe->setToolTip(QObject::tr("Read the link with the node's own tools."));
        m_settings->setText(displayedPath(options.settingsFile));
        // The command line may have named several. The others stay.
        if (!m_folders.empty()) {
            m_history->setText(displayedPath(m_folders.back()));
            m_folders.pop_back();
        }
        m_seed->setText(options.seed ? QString::number(*options.seed) : QString());

        addCaptioned(column, m_device, QObject::tr("the port to test, such as mlx5_0, mlx4_0:2 or bond0"));
        addCaptioned(column, m_switch, QObject::tr("an Ethernet switch that runs Linux, to log in to"));
        auto* choices = new QHBoxLayout;
        choices->addWidget(m_sudo, 1);
        choices->addWidget(m_noProbe, 1);
        column->addLayout(choices);
        addFileField(column, m_settings, QObject::tr("a file of settings on top of the site's"),
                     Browse::File);
        addFileField(column, m_history, QObject::tr("one more folder of earlier cases"), Browse::Folder);
        addCaptioned(column, m_seed, QObject::tr("a number that makes the practice rack repeat itself"));
    }

    Result<CaseOptions> options() const
    {
        CaseOptions typed{typedIn(*m_device),
                          typedIn(*m_switch),
                          m_sudo->isChecked(),
                          m_noProbe->isChecked(),
                          pathFrom(m_settings->text().trimmed()),
                          m_folders,
                          numberIn<std::uint64_t>(typedIn(*m_seed))};
        if (!typed.seed && !typedIn(*m_seed).empty())
            return badInput(i18n("The seed is not a whole number."),
                            i18n("Type one, or leave the field empty."));
        const auto folder = pathFrom(m_history->text().trimmed());
        if (std::error_code unknown; std::filesystem::is_directory(folder, unknown))
            typed.historyFolders.push_back(folder);
        else if (!folder.empty())
            return badInput(i18n("There is no folder %1.", folder.string()),
                            i18n("Choose one, or leave the field empty."));
        return typed;
    }

private:
    std::vector<std::filesystem::path> m_folders;
    QLineEdit* m_device;
    QLineEdit* m_switch;
    QCheckBox* m_sudo;
    QCheckBox* m_noProbe;
    QLineEdit* m_settings;
    QLineEdit* m_history;
    QLineEdit* m_seed;
};

} // namespace

Result<Settings> CaseOptions::settings() const
{
    return loadSettings(settingsFile).map([this](Settings loaded) {
        loaded.useProbe = loaded.useProbe && !noProbe;
        return loaded;
    });
}

QStringList CaseOptions::summary() const
{
    QStringList words;
    if (!device.empty())
        words << QObject::tr("Device %1").arg(oneLine(device));
    if (!linuxSwitch.empty())
        words << QObject::tr("Switch %1").arg(oneLine(linuxSwitch));
    if (sudo)
        words << QObject::tr("Use sudo");
    if (noProbe)
        words << QObject::tr("Upload no probe");
    if (!settingsFile.empty())
        words << displayedPath(settingsFile.filename());
    if (!historyFolders.empty())
        words << QObject::tr("More cases");
    if (seed)
        words << QObject::tr("Seed %1").arg(*seed);
    return words;
}

void openOptionsDialog(QWidget* parent, const CaseOptions& options,
                       std::function<void(const CaseOptions&, const Settings&)> onChosen)
{
    QDialog* dialog = makeDialog(parent, QObject::tr("More options"), "optionsDialog");
    auto* fields = new QVBoxLayout;
    const OptionsForm form(fields, options);
    fields->addWidget(makeLabel(
        QObject::tr("The ticket, the spares and the time limit are asked for after you connect."), "muted"));
    auto* notice = new Notice("optionsProblem");
    auto* cancel = makeButton(QObject::tr("Cancel"), "cancelOptions", "large");
    auto* apply = makeButton(QObject::tr("Use these"), "applyOptions", "primary");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(cancel);
    buttons->addStretch();
    buttons->addWidget(apply);
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(notice);
    column->addWidget(makeScroller(dialog->windowTitle(), fields), 1);
    column->addLayout(buttons);
    apply->setDefault(true);
    QObject::connect(cancel, &QPushButton::clicked, dialog, &QDialog::reject);
    QObject::connect(apply, &QPushButton::clicked, dialog,
                     [form, notice, dialog, onChosen = std::move(onChosen)] {
                         const auto chosen = form.options();
                         const auto settings = chosen.and_then(&CaseOptions::settings);
                         if (!settings)
                             return notice->say(settings.error());
                         onChosen(*chosen, *settings);
                         dialog->accept();
                     });
    dialog->resize(700, 590);
    dialog->open();
    dialog->findChild<QLineEdit*>()->setFocus();
}

} // namespace lt
