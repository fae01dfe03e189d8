#include "pages/kit_form.h"

#include "pages/controls.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lt {

KitForm::KitForm(Settings settings)
    : m_settings(std::move(settings)), m_optics(new QCheckBox(tr("Pluggable optics: modules and a fibre"))),
      m_modulesStay(new QCheckBox(tr("Modules stay in the switch's cages"))),
      m_thresholds(makeField(tr("Slow round trips, over (µs)"), "thresholds"))
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(6);
    m_spares[Part::Cable] = addCount(column, tr("Spare cables"), "spareCables", 2);
    m_spares[Part::SwitchPort] = addCount(column, tr("Free ports to use"), "sparePorts", 2);
    m_spares[Part::Nic] = addCount(column, tr("Spare adapters"), "spareNics", 0);
    m_minutes = addCount(column, tr("Minutes at hand"), "minutes", 0);
    m_minutes->setMaximum(24 * 60);
    m_minutes->setSingleStep(10);
    m_minutes->setSpecialValueText(tr("Any"));

    m_optics->setObjectName("optics");
    m_modulesStay->setObjectName("modulesStay");
    column->addWidget(m_optics);
    auto* modules = new QWidget;
    auto* moduleColumn = new QVBoxLayout(modules);
    moduleColumn->setContentsMargins({});
    m_spares[Part::HostModule] = addCount(moduleColumn, tr("Spare modules, node end"), "spareHostModules", 0);
    m_spares[Part::SwitchModule] =
        addCount(moduleColumn, tr("Spare modules, switch end"), "spareSwitchModules", 0);
    moduleColumn->addWidget(m_modulesStay);
    column->addWidget(modules);
    modules->hide();
    connect(m_optics, &QCheckBox::toggled, modules, &QWidget::setVisible);

    QStringList microseconds;
    for (const Nanoseconds threshold : m_settings.latencyThresholds)
        microseconds << QString::number(static_cast<double>(threshold.count()) / 1000, 'g', 12);
    m_thresholds->setText(microseconds.join(", "));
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

// A spin box's own arrows are too small for a finger.
QSpinBox* KitForm::addCount(QBoxLayout* column, const QString& caption, const QString& name, int value)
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
    fewer->setAccessibleName(tr("%1: fewer").arg(caption));
    more->setAccessibleName(tr("%1: more").arg(caption));
    fewer->setFocusPolicy(Qt::NoFocus);
    more->setFocusPolicy(Qt::NoFocus);
    connect(fewer, &QPushButton::clicked, count, &QSpinBox::stepDown);
    connect(more, &QPushButton::clicked, count, &QSpinBox::stepUp);

    auto* row = new QHBoxLayout;
    row->setSpacing(4);
    row->addWidget(makeLabel(caption), 1);
    row->addWidget(fewer);
    row->addWidget(count);
    row->addWidget(more);
    column->addLayout(row);
    return count;
}

Kit KitForm::kit() const
{
    Kit kit{.optics = m_optics->isChecked()};
    kit.modulesStayInCages = kit.optics && m_modulesStay->isChecked();
    for (const Part part : valuesOf<Part>())
        if (kit.optics || (part != Part::HostModule && part != Part::SwitchModule))
            kit.spares[part] = m_spares[part]->value();
    if (m_minutes->value() > 0)
        kit.minutesAtHand = m_minutes->value();
    return kit;
}

Result<Settings> KitForm::settings() const
{
    const std::string remedy = tr("Give microseconds with commas between, such as 100, 1000.").toStdString();
    std::vector<double> microseconds;
    for (const QString& word : m_thresholds->text().replace(',', ' ').split(' ', Qt::SkipEmptyParts)) {
        bool isNumber = false;
        microseconds.push_back(word.toDouble(&isNumber));
        if (!isNumber || !qIsFinite(microseconds.back()))
            return badInput(tr("The threshold \"%1\" is not a number.").arg(word).toStdString(), remedy);
    }
    Settings settings = m_settings;
    settings.latencyThresholds = thresholdsFromMicroseconds(microseconds);
    if (const auto fault = faultIn(settings))
        return badInput(tr("The thresholds can't be used: %1.").arg(displayed(*fault)).toStdString(), remedy);
    return settings;
}

} // namespace lt
