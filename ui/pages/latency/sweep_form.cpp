#include "pages/latency/sweep_form.h"

#include "base/i18n.h"
#include "pages/controls.h"
#include "pages/number_lists.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>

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

} // namespace

SweepForm::SweepForm(const Target& target, const std::vector<Nanoseconds>& thresholds)
    : m_sshConfig(target.sshConfig),
      m_host(makeField(tr("Node"), "sweepHost", tr("Sends, and times the replies"))),
      m_peer(makeField(tr("Peer node"), "sweepPeer", tr("Sends each message back"))),
      m_transport(makeChooser(tr("Transport"), "sweepTransport")),
      m_peerAddress(makeField(tr("Peer's IP address"), "sweepPeerAddress", tr("Automatic"))),
      m_sizes(makeField(tr("Message sizes in bytes"), "sweepSizes")),
      m_length(makeField(tr("For each size"), "sweepLength")),
      m_lengthUnit(makeChooser(tr("Unit of the length"), "sweepLengthUnit")),
      m_thresholds(makeField(tr("Slow round trips, over (µs)"), "sweepThresholds")), m_sudo(makeSudoChoice())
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
    m_thresholds->setText(thresholdsText(thresholds));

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
    column->addWidget(m_sudo);
    column->addStretch();
    for (const QLineEdit* field : findChildren<QLineEdit*>())
        connect(field, &QLineEdit::returnPressed, this, &SweepForm::submitted);
    handFocusOn(this, target.host.empty() ? m_host : m_peer);
}

NodeAccess SweepForm::access() const
{
    return {.host = typedIn(*m_host),
            .peer = typedIn(*m_peer),
            .sshConfig = m_sshConfig,
            .sudo = m_sudo->isChecked()};
}

Result<SweepRequest> SweepForm::request() const
{
    if (typedIn(*m_host).empty() || typedIn(*m_peer).empty())
        return badInput(i18n("Latency is measured between two nodes."), i18n("Name a node and its peer."));
    const auto sizes = wholeNumbersIn(*m_sizes, UINT32_MAX, i18n("List whole numbers, as in 0,64,4096."));
    if (!sizes)
        return failure(sizes.error());
    const std::string oneNumber = i18n("Give one whole number, without separators.");
    const auto length = wholeNumbersIn(*m_length, 1'000'000'000'000'000, oneNumber);
    if (!length)
        return failure(length.error());
    if (length->size() != 1)
        return badInput(i18n("The length for each size is not one number."), oneNumber);
    const auto thresholds = thresholdsIn(*m_thresholds);
    if (!thresholds)
        return failure(thresholds.error());

    SweepRequest request{.transport =
                             parseName<SweepTransport>(m_transport->currentData().toString().toStdString()),
                         .peerAddress = typedIn(*m_peerAddress),
                         .thresholds = *thresholds};
    request.sizes.assign(sizes->begin(), sizes->end());
    if (m_lengthUnit->currentIndex() == 0)
        request.seconds = Seconds(length->front());
    else
        request.iterations = length->front();
    return checkSweep(request).map([&] { return request; });
}

} // namespace lt
