#include "pages/start/paste_page.h"

#include "base/files.h"
#include "base/i18n.h"
#include "formats/mending.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QDropEvent>
#include <QFileInfo>
#include <QLabel>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QTimer>

namespace lt {
namespace {

/// The host at either end of the worst link that has one.
std::string hostToDiagnose(const reading::Explanation& explanation)
{
    for (const reading::Finding& finding : explanation.findings) {
        if (!finding.port)
            continue;
        const formats::PortReport& port = explanation.ports[*finding.port].latest;
        for (const Endpoint& end : {port.endpoint, port.link.farEnd.value_or(Endpoint{})})
            if (!end.isSwitch && !end.node.empty())
                return end.node.substr(0, end.node.find(' ')); // a node describes itself as "NAME DEVICE"
    }
    return {};
}

QPlainTextEdit* addTextCard(QBoxLayout* row, const QString& heading, const char* name)
{
    auto* box = new QPlainTextEdit;
    box->setObjectName(name);
    box->setAccessibleName(heading);
    box->setTabChangesFocus(true);
    box->setAcceptDrops(false); // the page takes them
    addCard(row, heading, 1)->addWidget(box, 1);
    return box;
}

} // namespace

PastePage::PastePage(Limits limits)
    : Page(tr("Explain tool output"), "pastePage"), m_limits(std::move(limits)),
      m_notice(new Notice("pasteProblem")),
      m_openCase(makeButton(tr("Start a case from this"), "caseFromText", "primary")),
      m_addToWork(makeButton(tr("Add to the work list"), "addToWork", "large"))
{
    setAcceptDrops(true);
    auto* row = new QHBoxLayout;
    m_text = addTextCard(row, tr("Paste or drop the output here"), "pastedText");
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_text->setStyleSheet("font-family: monospace; font-size: 12px;");
    m_text->setPlaceholderText(
        tr("From perfquery, ibstat, mlxlink, ethtool, dmesg and others, as it came in the ticket."));
    m_meaning = addTextCard(row, tr("What it means"), "meaning");
    m_meaning->setReadOnly(true);
    body()->addWidget(makeLabel(tr("Explain tool output"), "title"));
    body()->addWidget(m_notice);
    body()->addLayout(row, 1);

    addBackButton();
    footer()->addStretch();
    footer()->addWidget(m_addToWork);
    footer()->addWidget(m_openCase);
    m_addToWork->setEnabled(false);
    m_openCase->setEnabled(false);
    handFocusOn(this, m_text);

    auto* pause = new QTimer(this);
    pause->setSingleShot(true);
    connect(m_text, &QPlainTextEdit::textChanged, pause, [pause] { pause->start(200); });
    connect(pause, &QTimer::timeout, this, &PastePage::explain);
    connect(m_addToWork, &QPushButton::clicked, this, [this] { emit workAsked(m_intake); });
    connect(m_openCase, &QPushButton::clicked, this,
            [this] { emit caseAsked(m_host, m_text->toPlainText().toStdString()); });
}

void PastePage::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(event->mimeData()->hasUrls() || event->mimeData()->hasText());
}

void PastePage::dropEvent(QDropEvent* event)
{
    if (!event->mimeData()->hasUrls())
        m_text->appendPlainText(event->mimeData()->text());
    for (const QUrl& url : event->mimeData()->urls())
        addFile(url.isLocalFile() ? url.toLocalFile() : url.toString());
}

void PastePage::addFile(const QString& path)
{
    if (static_cast<std::size_t>(QFileInfo(path).size()) > reading::mostBytes)
        return m_notice->say(reading::tooLarge(path.toStdString()));
    const auto bytes = readFile(pathFrom(path));
    if (!bytes)
        return m_notice->say(bytes.error());
    m_text->appendPlainText(QString::fromStdString(formats::decoded(*bytes)));
}

void PastePage::explain()
{
    const std::string text = m_text->toPlainText().toStdString();
    const auto explanation = reading::explain({{i18n("the pasted text"), text}}, m_limits);
    m_notice->hide();
    // The text is wrapped for a terminal, and the box wraps for itself.
    QString meaning = displayed(explanation ? explanationText(*explanation) : explanation.error().text());
    m_meaning->setPlainText(text.empty() ? QString() : meaning.replace("\n    ", " "));
    m_host = explanation ? hostToDiagnose(*explanation) : "";
    m_openCase->setEnabled(explanation.has_value());
    m_intake = explanation ? work::intakeFrom(*explanation, text, steadyNow()) : work::Intake();
    m_addToWork->setEnabled(!m_intake.items.empty() || !m_intake.leftOut.empty());
}

} // namespace lt
