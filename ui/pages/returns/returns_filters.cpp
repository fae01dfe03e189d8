#include "pages/returns/returns_filters.h"

#include "base/i18n.h"
#include "base/text.h"
#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace lt {

void offerChoices(QComboBox& chooser, const std::vector<std::string>& values)
{
    // A list that is open must not change under the finger for nothing.
    bool same = chooser.count() == std::ssize(values) + 1;
    for (int index = 1; same && index < chooser.count(); ++index)
        same = chooser.itemData(index).toByteArray().toStdString() == values[index - 1];
    if (same)
        return;
    const QSignalBlocker quiet(chooser);
    const QVariant chosen = chooser.currentData();
    chooser.setCurrentIndex(0);
    chooser.model()->removeRows(1, chooser.count() - 1);
    for (const std::string& value : values)
        chooser.addItem(value.empty() ? ReturnsFilters::tr("Unknown") : oneLine(value),
                        QByteArray::fromStdString(value));
    chooser.setCurrentIndex(chosen.isValid() ? std::max(0, chooser.findData(chosen)) : 0);
}

std::optional<std::string> chosenValue(const QComboBox& chooser)
{
    return chooser.currentIndex() > 0 ? std::optional(chooser.currentData().toByteArray().toStdString())
                                      : std::nullopt;
}

ReturnsFilters::ReturnsFilters()
    : m_search(makeField(tr("Search the parts"), "searchReturns", tr("Serial, host or ticket"))),
      m_from(makeField(tr("Found from this date"), "foundFrom", tr("From date"))),
      m_until(makeField(tr("Found until this date"), "foundUntil", tr("Until date"))),
      m_rack(makeChooser(tr("Rack"), "rackFilter")), m_vendor(makeChooser(tr("Vendor"), "vendorFilter")),
      m_state(makeChooser(tr("State"), "stateFilter"))
{
    m_rack->addItem(tr("All racks"));
    m_vendor->addItem(tr("All vendors"));
    m_state->addItem(tr("All states"));
    for (const auto state : valuesOf<records::ReturnState>())
        m_state->addItem(displayed(records::returnStateText(state)));

    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_search, 5);
    connect(m_search, &QLineEdit::textChanged, this, &ReturnsFilters::changed);
    for (QLineEdit* date : {m_from, m_until}) {
        row->addWidget(date, 3);
        date->setToolTip(tr("A year, a month or a day, as in 2031-03-04"));
        // Half a date is no mistake yet.
        connect(date, &QLineEdit::editingFinished, this, &ReturnsFilters::changed);
        connect(date, &QLineEdit::textChanged, this, [this] {
            if (filter())
                emit changed();
        });
    }
    for (QComboBox* chooser : {m_rack, m_vendor, m_state}) {
        row->addWidget(chooser, chooser == m_vendor ? 5 : 3);
        connect(chooser, &QComboBox::currentIndexChanged, this, &ReturnsFilters::changed);
    }
}

void ReturnsFilters::offer(const ReturnsList& list)
{
    offerChoices(*m_rack, {list.racks.begin(), list.racks.end()});
    offerChoices(*m_vendor, {list.vendors.begin(), list.vendors.end()});
}

Result<records::ReturnFilter> ReturnsFilters::filter() const
{
    records::ReturnFilter filter{.rack = chosenValue(*m_rack),
                                 .vendor = chosenValue(*m_vendor),
                                 .text = lowerCase(typedIn(*m_search))};
    if (m_state->currentIndex() > 0)
        filter.state = static_cast<records::ReturnState>(m_state->currentIndex() - 1);
    for (const QLineEdit* date : {m_from, m_until}) {
        const std::string typed = typedIn(*date);
        if (typed.empty())
            continue;
        const auto period = records::periodOf(typed);
        if (!period)
            return badInput(i18n("\"%1\" is not a date.", typed),
                            i18n("Write it as 2031-03-04, 2031-03 or 2031."));
        if (date == m_from)
            filter.from = period->first;
        else
            filter.before = period->second;
    }
    return filter;
}

} // namespace lt
