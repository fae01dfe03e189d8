#include "pages/case/acceptance_offer.h"

#include "pages/controls.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDialog>
#include <QLabel>
#include <QPushButton>
#include <QSpinBox>

namespace lt {

AcceptanceOffer::AcceptanceOffer()
    : m_lengths(makeChooser(tr("Length of the acceptance soak"), "soakLength")),
      m_start(makeButton({}, "startSoak")), m_promise(makeLabel({}, "small", "soakPromise"))
{
    for (const int minutes : {1, 5, 15, 60, 480})
        m_lengths->addItem(displayed(durationText(std::chrono::minutes(minutes))), minutes);
    m_lengths->addItem(tr("Other…"));
    m_lengths->setCurrentIndex(1);
    m_lengths->setMinimumContentsLength(6);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(10);
    row->addWidget(m_start);
    row->addWidget(m_lengths);
    row->addWidget(m_promise, 1);
    connect(m_start, &QPushButton::clicked, this, [this] { emit soakAsked(length()); });
    connect(m_lengths, &QComboBox::activated, this, [this](int index) {
        if (index == m_lengths->count() - 1)
            askLength();
    });
}

void AcceptanceOffer::askLength()
{
    m_lengths->setCurrentIndex(1);
    QDialog* dialog = makeDialog(this, m_lengths->accessibleName(), "soakDialog");
    auto* minutes = new QSpinBox;
    minutes->setObjectName("soakMinutes");
    minutes->setAccessibleName(tr("Minutes"));
    minutes->setButtonSymbols(QSpinBox::NoButtons);
    minutes->setRange(1, 10'000);
    minutes->setValue(30);
    auto* apply = makeButton(tr("Use this"), "applySoakLength", "primary");
    auto* column = new QVBoxLayout(dialog);
    addCaptioned(column, minutes, {});
    column->addWidget(apply);
    connect(apply, &QPushButton::clicked, dialog, &QDialog::accept);
    connect(dialog, &QDialog::accepted, this, [this, minutes] {
        const int index = m_lengths->count() - 1;
        m_lengths->insertItem(index, displayed(durationText(std::chrono::minutes(minutes->value()))),
                              minutes->value());
        m_lengths->setCurrentIndex(index);
    });
    dialog->open();
}

Seconds AcceptanceOffer::length() const
{
    return std::chrono::minutes(m_lengths->currentData().toInt());
}

void AcceptanceOffer::refresh(const CaseRecord& record, const QString& route)
{
    QString promise = tr("Watches the link as you leave it.");
    const auto rate = record.link().rate;
    if (rate && record.current && record.current->fabric == Fabric::InfiniBand)
        promise = tr("With no error, this shows a bit error rate below %1.")
                      .arg(lowestProvableErrorRate(*rate, static_cast<double>(length().count())), 0, 'e', 1);
    m_promise->setText((promise + ' ' + route).trimmed());
    m_start->setText(route.isEmpty() ? tr("Acceptance soak") : tr("Connect and soak"));
}

} // namespace lt
