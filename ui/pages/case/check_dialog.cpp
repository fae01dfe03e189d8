#include "pages/case/check_dialog.h"

#include "base/files.h"
#include "casefile/output_file.h"
#include "pages/controls.h"
#include "pages/notice.h"
#include "plots/shown_text.h"

#include <QBoxLayout>
#include <QDialog>
#include <QFileDialog>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QScrollArea>
#include <QTimer>

namespace lt {
namespace {

void addCheckLines(QBoxLayout* card, const std::string& detail, const std::string& fix)
{
    for (const auto& [text, role] : {std::pair(detail, "small"), {fix, ""}}) {
        if (text.empty())
            continue;
        QLabel* label = makeLabel(displayed(text), role);
        label->setIndent(24);
        label->setTextInteractionFlags(Qt::TextSelectableByMouse);
        card->addWidget(label);
    }
}

void addCheckCards(QBoxLayout* cards, const LinkCheck& check)
{
    if (!check.speed.evidence.empty())
        addCheckLines(addCard(cards, QObject::tr("Speed")), check.speed.evidence, check.speed.advice);
    auto* columns = new QHBoxLayout;
    cards->addLayout(columns, 1);
    for (const bool available : {false, true}) {
        QBoxLayout* card = addCard(
            columns, available ? QObject::tr("What can be read") : QObject::tr("What can't be read"), 1);
        card->setSpacing(2);
        for (const CheckItem& item : check.items) {
            if (item.available != available)
                continue;
            card->addSpacing(6);
            card->addWidget(makeLabel((available ? "✓  " : "✕  ") + displayed(item.title), "strong",
                                      "check-" + displayed(item.id)));
            addCheckLines(card, item.detail, item.fix.empty() ? "" : "→ " + item.fix);
        }
        for (const std::string& sentence : available ? std::vector<std::string>() : check.leftOut)
            card->addWidget(makeLabel(displayed(sentence), "small"));
        card->addStretch();
    }
}

void askWhereToSaveBundle(QDialog* parent, const LinkCheck& check, Notice* notice)
{
    auto* chooser =
        new QFileDialog(parent, QObject::tr("Save for a bug report"), "linktriage-check.json", "*.json");
    chooser->setObjectName("saveBundleDialog");
    chooser->setAttribute(Qt::WA_DeleteOnClose);
    chooser->setAcceptMode(QFileDialog::AcceptSave);
    QObject::connect(chooser, &QFileDialog::fileSelected, parent, [check, notice](const QString& name) {
        const std::filesystem::path file = QFile::encodeName(name).toStdString();
        const auto saved = checkOutputFile(file, {check.target.sshConfig}).and_then([&] {
            return writeFileAtomically(file, checkBundle({&check, 1}));
        });
        if (saved)
            notice->say(Notice::Tone::Success,
                        QObject::tr("Saved, with aliases in place of host names and addresses."),
                        QObject::tr("Read it before you send it."));
        else
            notice->say(saved.error());
    });
    chooser->open();
}

} // namespace

void openCheckDialog(QWidget* parent, CaseSession& session, const Target& target)
{
    session.startCheck(target);
    QDialog* dialog = makeDialog(parent, QObject::tr("Check of the link"), "checkDialog");
    auto* cards = new QVBoxLayout;
    cards->setContentsMargins({});
    auto* busy = makeBar(QObject::tr("Looking at the link"), "checkProgress");
    busy->setRange(0, 0);
    auto* notice = new Notice("checkNotice");
    auto* save = makeButton(QObject::tr("Save for a bug report…"), "saveBundle");
    save->setEnabled(false);
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(save);
    buttons->addStretch();
    buttons->addWidget(makeCloseButton(dialog));
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(busy);
    column->addWidget(makeScroller(dialog->windowTitle(), cards), 1);
    column->addWidget(notice);
    column->addLayout(buttons);

    auto* timer = new QTimer(dialog);
    QObject::connect(timer, &QTimer::timeout, dialog, [=, &session] {
        if (session.stage() != Stage::ChoosingPort)
            dialog->close();
        if (!session.check())
            return;
        timer->stop();
        busy->hide();
        addCheckCards(cards, *session.check());
        save->setEnabled(true);
        QObject::connect(save, &QPushButton::clicked, dialog,
                         [=, check = *session.check()] { askWhereToSaveBundle(dialog, check, notice); });
    });
    timer->start(100);
    dialog->resize(parent->window()->size().boundedTo({1100, 720}));
    dialog->open();
}

} // namespace lt
