#include "pages/case/kit_form.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "pages/number_lists.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lt {
namespace {

// A spin box's own arrows are too small for a finger.
QSpinBox* addCount(QBoxLayout* column, const QString& caption, const QString& name, int value)
{
    auto* count = new QSpinBox;
    count->setObjectName(name);
    count->setAccessibleName(caption);
    count->setButtonSymbols(QSpinBox::NoButtons);
    count->setAlignment(Qt::AlignCenter);
    count->setFixedWidth(72);
    count->setRange(0, mostSpares);
    count->setValue(value);
    auto* fewer = makeButton("−", name + "Fewer", "compact");
    auto* more = makeButton("+", name + "More", "compact");
    fewer->setAccessibleName(QObject::tr("%1: fewer").arg(caption));
    more->setAccessibleName(QObject::tr("%1: more").arg(caption));
    fewer->setFocusPolicy(Qt::NoFocus);
    more->setFocusPolicy(Qt::NoFocus);
    QObject::connect(fewer, &QPushButton::clicked, count, &QSpinBox::stepDown);
    QObject::connect(more, &QPushButton::clicked, count, &QSpinBox::stepUp);

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(makeLabel(caption), 1);
    row->addWidget(fewer);
    row->addWidget(count);
    row->addWidget(more);
    column->addLayout(row);
    return count;
}

} // namespace

QSpinBox* addSpareCount(QBoxLayout* column, Part part, int value)
{
    const EnumMap<Part, std::pair<QString, const char*>> fields{
        {{{KitForm::tr("Spare cables"), "spareCables"},
          {KitForm::tr("Free switch ports"), "sparePorts"},
          {KitForm::tr("Spare adapters"), "spareNics"},
          {KitForm::tr("Spare modules, node end"), "spareHostModules"},
          {KitForm::tr("Spare modules, switch end"), "spareSwitchModules"}}}};
    return addCount(column, fields[part].first, fields[part].second, value);
}

KitForm::KitForm(Settings settings)
    : m_settings(std::move(settings)), m_optics(new QCheckBox(tr("Pluggable optics: modules and a fibre"))),
      m_modulesStay(new QCheckBox(tr("Modules stay in the switch's cages"))),
      m_thresholds(makeField(tr("Slow round trips, over (µs)"), "thresholds"))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    m_spares[Part::Cable] = addSpareCount(column, Part::Cable, 2);
    m_spares[Part::SwitchPort] = addSpareCount(column, Part::SwitchPort, 2);
    m_spares[Part::Nic] = addSpareCount(column, Part::Nic, 0);
    m_minutes = addCount(column, tr("Time limit, minutes"), "minutes", 0);
    m_minutes->setMaximum(24 * 60);
    m_minutes->setSingleStep(10);
    m_minutes->setSpecialValueText(displayed(i18nc("time limit", "None")));

    m_optics->setObjectName("optics");
    m_modulesStay->setObjectName("modulesStay");
    column->addWidget(m_optics);
    auto* modules = new QWidget;
    auto* moduleColumn = new QVBoxLayout(modules);
    moduleColumn->setContentsMargins({});
    m_spares[Part::HostModule] = addSpareCount(moduleColumn, Part::HostModule, 0);
    m_spares[Part::SwitchModule] = addSpareCount(moduleColumn, Part::SwitchModule, 0);
    moduleColumn->addWidget(m_modulesStay);
    column->addWidget(modules);
    modules->hide();
    connect(m_optics, &QCheckBox::toggled, modules, &QWidget::setVisible);

    m_thresholds->setText(thresholdsText(m_settings.latencyThresholds));
    m_thresholds->setFixedWidth(172);
    auto* row = new QHBoxLayout;
    row->addWidget(makeLabel(m_thresholds->accessibleName()), 1);
    row->addWidget(m_thresholds);
    m_aboutLatency = new QWidget;
    auto* aboutLatency = new QVBoxLayout(m_aboutLatency);
    aboutLatency->setContentsMargins({});
    aboutLatency->addWidget(makeRule());
    aboutLatency->addLayout(row);
    column->addWidget(m_aboutLatency);
}

void KitForm::hideThresholds()
{
    m_aboutLatency->hide();
}

Kit KitForm::kit() const
{
    Kit kit{.optics = m_optics->isChecked()};
    kit.modulesStayInCages = kit.optics && m_modulesStay->isChecked();
    for (const Part part : valuesOf<Part>())
        if (kit.optics || !isModule(part))
            kit.spares[part] = m_spares[part]->value();
    if (m_minutes->value() > 0)
        kit.minutesAtHand = m_minutes->value();
    return kit;
}

Result<Settings> KitForm::settings() const
{
    const auto thresholds = thresholdsIn(*m_thresholds);
    if (!thresholds)
        return failure(thresholds.error());
    Settings settings = m_settings;
    settings.latencyThresholds = *thresholds;
    if (const auto fault = faultIn(settings))
        return badInput(i18n("The thresholds can't be used: %1.", *fault), i18n("Change them, then start."));
    return settings;
}

} // namespace lt
