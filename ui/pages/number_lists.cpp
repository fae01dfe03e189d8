#include "pages/number_lists.h"

#include "base/i18n.h"
#include "diagnosis/settings.h"

#include <QLineEdit>
#include <QRegularExpression>

#include <cmath>

namespace lt {
namespace {

Result<std::vector<double>> numbersTyped(const QLineEdit& field, double most, bool whole,
                                         const std::string& remedy)
{
    std::vector<double> numbers;
    for (const QString& word : field.text().split(QRegularExpression("[,\\s]"), Qt::SkipEmptyParts)) {
        bool valid = false;
        const double number = word.toDouble(&valid);
        if (!valid || !std::isfinite(number) || number < 0 || number > most ||
            (whole && number != std::floor(number)))
            // TRANSLATORS: %1 is the caption of a field.
            return badInput(
                i18n("%1: \"%2\" can't be used.", field.accessibleName().toStdString(), word.toStdString()),
                remedy);
        numbers.push_back(number);
    }
    return numbers;
}

} // namespace

Result<std::vector<std::uint64_t>> wholeNumbersIn(const QLineEdit& field, std::uint64_t most,
                                                  const std::string& remedy)
{
    return numbersTyped(field, static_cast<double>(most), true, remedy)
        .map([](const std::vector<double>& numbers) {
            return std::vector<std::uint64_t>(numbers.begin(), numbers.end());
        });
}

QString thresholdsText(const std::vector<Nanoseconds>& thresholds)
{
    QStringList microseconds;
    for (const Nanoseconds threshold : thresholds)
        microseconds << QString::number(static_cast<double>(threshold.count()) / 1000, 'g', 12);
    return microseconds.join(", ");
}

Result<std::vector<Nanoseconds>> thresholdsIn(const QLineEdit& field)
{
    return numbersTyped(field, 1e9, false, i18n("Give microseconds with commas between, such as 100, 1000."))
        .map(thresholdsFromMicroseconds);
}

} // namespace lt
