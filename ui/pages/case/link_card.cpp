#include "pages/case/link_card.h"

#include "pages/controls.h"
#include "plots/link_diagram_view.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QLabel>
#include <QProgressBar>

namespace lt {

LinkCard::LinkCard(const CaseSession& session)
    : m_session(session), m_diagram(new LinkDiagramView), m_meters(new QWidget)
{
    setRole(this, "card");
    m_diagram->setFixedHeight(134);
    auto* row = new QHBoxLayout(m_meters);
    row->setContentsMargins({});
    row->setSpacing(14);
    m_meters->setAccessibleName(tr("The chance that each original part is at fault"));
    row->addWidget(makeCaption(tr("Chance\nof fault"), "small"));
    for (const Part part : {Part::Nic, Part::HostModule, Part::Cable, Part::SwitchModule, Part::SwitchPort})
        m_parts[part] = addMeter(row, displayed(nameOf(part)));
    m_contact = addMeter(row, "contact");
    m_nothing = addMeter(row, "nothing");

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 8, 14, 6);
    column->setSpacing(2);
    column->addWidget(m_diagram);
    column->addWidget(m_meters);
}

LinkCard::Meter LinkCard::addMeter(QBoxLayout* row, const QString& name)
{
    const Meter meter{new QWidget, makeCaption({}, "small"), makeBar({}, name + "Suspicion"),
                      makeCaption({}, "strong")};
    meter.bar->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    meter.figure->setFixedWidth(48);
    auto* grid = new QGridLayout(meter.box);
    grid->setContentsMargins({});
    grid->setSpacing(0);
    grid->addWidget(meter.caption, 0, 0, 1, 2);
    grid->addWidget(meter.figure, 1, 0);
    grid->addWidget(meter.bar, 1, 1);
    grid->setColumnStretch(1, 1);
    row->addWidget(meter.box, 1);
    return meter;
}

void LinkCard::Meter::set(const QString& name, double share) const
{
    const int percent = static_cast<int>(100 * share); // down, as in the verdict
    caption->setText(name);
    bar->setAccessibleName(name);
    bar->setValue(percent);
    // Whole numbers read at a glance, and neither end is ever certain.
    figure->setText(percent < 1 ? tr("<1%") : tr("%1%").arg(std::min(percent, 99)));
}

void LinkCard::refresh()
{
    const CaseRecord& record = m_session.record();
    const bool connected =
        m_session.heardFrom() || (m_session.stage() != Stage::Offline && m_session.stage() != Stage::Failed);
    LinkDiagram diagram = diagramOf(record);
    if (record.verdict) {
        // An acceptance soak is about the link as it was left, not as the verdict found it.
        diagram = diagramOf({.opening = record.opening,
                             .original = record.original,
                             .current = record.current,
                             .linkChanges = {{record.lastAt, record.link()}},
                             .fitted = record.fitted});
    }
    if (!connected || m_session.lostContact() || record.opening.byPhone) {
        diagram.state = PortState::Unknown;
        diagram.stateText = (record.opening.byPhone ? tr("By phone")
                             : connected            ? tr("No contact")
                                                    : tr("Not connected"))
                                .toStdString();
        diagram.rate.clear();
    }
    m_diagram->setDiagram(diagram);

    m_meters->setVisible(connected && !record.verdict);
    const Suspicion suspicion = m_session.suspicion();
    for (const Part part : valuesOf<Part>()) {
        m_parts[part].box->setVisible(diagram.optics || !isModule(part));
        m_parts[part].set(displayed(diagram.parts[part].label), suspicion.parts[part]);
    }
    m_contact.set(tr("Bad contact"), suspicion.contact);
    m_nothing.set(tr("No fault"), suspicion.nothing);
}

} // namespace lt
