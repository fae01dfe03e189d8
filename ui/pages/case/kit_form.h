#pragma once

#include "base/result.h"
#include "casefile/events.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QLineEdit;
class QSpinBox;

namespace lt {

QSpinBox* addSpareCount(QBoxLayout* column, Part part, int value);

/// What the technician has at hand, and which round trips count as slow.
class KitForm : public QWidget {
    Q_OBJECT

public:
    explicit KitForm(Settings settings);

    /// For a case with no test traffic.
    void hideThresholds();

    Kit kit() const;
    /// The site's settings with the thresholds typed here.
    Result<Settings> settings() const;

private:
    Settings m_settings;
    EnumMap<Part, QSpinBox*> m_spares;
    QSpinBox* m_minutes;
    QCheckBox* m_optics;
    QCheckBox* m_modulesStay;
    QLineEdit* m_thresholds;
    QWidget* m_aboutLatency = nullptr;
};

} // namespace lt
