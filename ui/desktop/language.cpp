#include "desktop/language.h"

#include "base/i18n.h"

#include <QCoreApplication>
#include <QLibraryInfo>
#include <QLocale>
#include <QTranslator>

namespace lt {
namespace {

/// Lets the window and the core, which has no Qt, share one catalogue.
class CatalogueTranslator : public QTranslator {
public:
    using QTranslator::QTranslator;

    bool isEmpty() const override { return false; }

    QString translate(const char* /*className*/, const char* english, const char* /*hint*/,
                      int /*count*/) const override
    {
        const char* text = translated(english);
        return text == english ? QString() : QString::fromUtf8(text);
    }
};

} // namespace

void speakUsersLanguage(const std::filesystem::path& folder)
{
    // Without a catalogue, Qt's own words stay English too.
    if (!useTranslations(folder))
        return;
    auto* application = QCoreApplication::instance();
    QCoreApplication::installTranslator(new CatalogueTranslator(application));
    auto* dialogs = new QTranslator(application);
    if (dialogs->load(QLocale(), "qtbase", "_", QLibraryInfo::path(QLibraryInfo::TranslationsPath)))
        QCoreApplication::installTranslator(dialogs);
}

} // namespace lt
