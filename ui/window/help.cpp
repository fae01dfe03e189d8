#include "window/help.h"

#include "pages/controls.h"

#include <QAction>
#include <QBoxLayout>
#include <QDesktopServices>
#include <QDialog>
#include <QFile>
#include <QLabel>
#include <QPushButton>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>

namespace lt {
namespace {

constexpr int manualWidth = 980;

/// The docs folder, which is built into the program, so that it is there at a rack without a network.
class ManualView : public QTextBrowser {
public:
    ManualView()
    {
        setObjectName("manual");
        setAccessibleName(QObject::tr("The manual"));
        setOpenLinks(false);
        connect(this, &QTextBrowser::anchorClicked, this,
                [this](const QUrl& link) { follow(source().resolved(link)); });
    }

    void follow(const QUrl& url)
    {
        if (url.scheme() == "https")
            QDesktopServices::openUrl(url);
        if (url.scheme() != "qrc" || !QFile::exists(':' + url.path()))
            return;
        setSource(url.adjusted(QUrl::RemoveFragment), QTextDocument::MarkdownResource);
        // Qt gives Markdown's headings no anchors.
        for (QTextBlock block = document()->begin(); url.hasFragment() && block.isValid();
             block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 &&
                block.text().toLower().remove(QRegularExpression("[^\\w -]")).replace(' ', '-') ==
                    url.fragment()) {
                verticalScrollBar()->setValue(verticalScrollBar()->value() +
                                              cursorRect(QTextCursor(block)).top());
                break;
            }
        }
    }

    QVariant loadResource(int type, const QUrl& name) override
    {
        if (type != QTextDocument::ImageResource)
            return QTextBrowser::loadResource(type, name);
        const QImage picture(':' + source().resolved(name).path());
        constexpr int widest = manualWidth - 100;
        return picture.width() > widest ? picture.scaledToWidth(widest, Qt::SmoothTransformation) : picture;
    }
};

void showManual(QWidget& window)
{
    QDialog* dialog = makeDialog(&window, QObject::tr("The manual"), "helpDialog");
    auto* manual = new ManualView;
    auto* back = makeButton(QObject::tr("Back"), "manualBack");
    auto* contents = makeButton(QObject::tr("All pages"), "manualContents");
    auto* buttons = new QHBoxLayout;
    buttons->addWidget(back);
    buttons->addWidget(contents);
    buttons->addStretch();
    buttons->addWidget(makeCloseButton(dialog));
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(manual, 1);
    column->addLayout(buttons);
    QObject::connect(back, &QPushButton::clicked, manual, &QTextBrowser::backward);
    QObject::connect(contents, &QPushButton::clicked, manual,
                     [manual] { manual->follow(QUrl("qrc:/manual/README.md#manual")); });
    manual->follow(QUrl("qrc:/manual/docs/technician.md"));
    dialog->resize(manualWidth, window.height());
    dialog->show();
}

void showAbout(QWidget& window)
{
    QDialog* dialog = makeDialog(&window, QObject::tr("About LinkTriage"), "aboutDialog");
    auto* column = new QVBoxLayout(dialog);
    column->addWidget(makeLogo(64));
    column->addWidget(makeLabel("LinkTriage " LINKTRIAGE_VERSION, "title"));
    column->addWidget(
        makeLabel(QObject::tr("Finds the faulty part of a cluster link, and writes the RMA report.")));
    column->addWidget(makeLabel(QObject::tr("It runs on Qt %1.").arg(qVersion()), "muted"));
    column->addWidget(makeCloseButton(dialog), 0, Qt::AlignRight);
    dialog->setMinimumWidth(480);
    dialog->open();
}

} // namespace

void addHelpActions(QWidget& window)
{
    window.addAction(QObject::tr("Help"), Qt::Key_F1, &window, [&window] { showManual(window); })
        ->setObjectName("help");
    window.addAction(QObject::tr("About LinkTriage"), &window, [&window] { showAbout(window); })
        ->setObjectName("about");
}

} // namespace lt
