#include "pages/sweep_form.h"

#include "pages/controls.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QRegularExpression>

#include <cmath>

namespace lt {
namespace {

void addSweepRow(QBoxLayout* column, std::initializer_list<QWidget*> controls)
{
    column->addWidget(makeCaption((*controls.begin())->accessibleName(), "strong"));
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    for (QWidget* control : controls)
        row->addWidget(control, 1);
    column->addLayout(row);
    column->addSpacing(5);
}

/// The numbers in a field, parted by commas or spaces. None is negative or above `most`.
Result<std::vector<double>> numbersIn(const QLineEdit* field, double most, bool whole,
                                      const std::string& remedy)
{
    std::vector<double> numbers;
    for (const QString& word : field->text().split(QRegularExpression("[,\\s]"), Qt::SkipEmptyParts)) {
        bool valid = false;
        const double number = word.toDouble(&valid);
        if (!valid || !std::isfinite(number) || number < 0 || number > most ||
            (whole && number != std::floor(number)))
            return badInput(
                SweepForm::tr("%1: \"%2\" can't be used.").arg(field->accessibleName(), word).toStdString(),
                remedy);
        numbers.push_back(number);
    }
    return numbers;
}

} // namespace

SweepForm::SweepForm(const Target& target, const std::vector<Nanoseconds>& thresholds)
    : m_host(makeField(tr("Node"), "sweepHost", tr("Sends and times"))),
      m_peer(makeField(tr("Peer node"), "sweepPeer", tr("Answers"))),
      m_transport(makeChooser(tr("Transport"), "sweepTransport")),
      m_peerAddress(makeField(tr("Peer's IP address"), "sweepPeerAddress", tr("Automatic"))),
      m_sizes(makeField(tr("Sizes in bytes"), "sweepSizes")),
      m_length(makeField(tr("For each size"), "sweepLength")),
      m_lengthUnit(makeChooser(tr("Unit of the length"), "sweepLengthUnit")),
      m_thresholds(makeField(tr("Thresholds in µs"), "sweepThresholds"))
{
    m_host->setText(displayed(target.host));
    m_peer->setText(displayed(target.peer));
    m_transport->addItem(tr("Automatic"));
    m_transport->addItem(tr("RDMA verbs"), displayed(nameOf(SweepTransport::Verbs)));
    m_transport->addItem(tr("TCP"), displayed(nameOf(SweepTransport::Tcp)));
    QStringList sizes;
    for (const std::uint32_t bytes : SweepRequest().sizes)
        sizes << QString::number(bytes);
    m_sizes->setText(sizes.join(','));
    m_sizes->setCursorPosition(0);
    m_length->setText("1");
    m_lengthUnit->addItems({tr("seconds"), tr("round trips")});
    QStringList limits;
    for (const Nanoseconds threshold : thresholds)
        limits << QString::number(static_cast<double>(threshold.count()) / 1000, 'g', 12);
    m_thresholds->setText(limits.join(','));

    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(2);
    addSweepRow(column, {m_host});
    addSweepRow(column, {m_peer});
    addSweepRow(column, {m_transport});
    addSweepRow(column, {m_peerAddress});
    addSweepRow(column, {m_sizes});
    addSweepRow(column, {m_length, m_lengthUnit});
    addSweepRow(column, {m_thresholds});
    column->addStretch();
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::returnPressed, this, &SweepForm::submitted);
    setFocusProxy(target.host.empty() ? m_host : m_peer);
}

std::string SweepForm::host() const
{
    return m_host->text().trimmed().toStdString();
}

std::string SweepForm::peer() const
{
    return m_peer->text().trimmed().toStdString();
}

Result<SweepRequest> SweepForm::request() const
{
    if (host().empty() || peer().empty())
        return badInput(tr("Latency is measured between two nodes.").toStdString(),
                        tr("Name a node and its peer.").toStdString());
    const std::string oneNumber = tr("Give one whole number, without separators.").toStdString();
    const auto sizes =
        numbersIn(m_sizes, UINT32_MAX, true, tr("List whole numbers, as in 0,64,4096.").toStdString());
    const auto length = numbersIn(m_length, 1e15, true, oneNumber);
    const auto thresholds =
        numbersIn(m_thresholds, 1e9, false, tr("List microseconds, as in 100,1000.").toStdString());
    for (const auto* numbers : {&sizes, &length, &thresholds})
        if (!*numbers)
            return failure(numbers->error());
    if (length->size() != 1)
        return badInput(tr("The length for each size is not one number.").toStdString(), oneNumber);

    SweepRequest request{.transport =
                             parseName<SweepTransport>(m_transport->currentData().toString().toStdString()),
                         .peerAddress = m_peerAddress->text().trimmed().toStdString(),
                         .thresholds = thresholdsFromMicroseconds(*thresholds)};
    request.sizes.clear();
    for (const double bytes : *sizes)
        request.sizes.push_back(static_cast<std::uint32_t>(bytes));
    if (m_lengthUnit->currentIndex() == 0)
        request.seconds = Seconds(std::llround(length->front()));
    else
        request.iterations = std::llround(length->front());
    return checkSweep(request).map([&] { return request; });
}

} // namespace lt
