#pragma once

#include "casefile/events.h"
#include "latency/sweep_result.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace lt {

/// Between which nodes to measure latency, and how.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    SweepForm(const Target& target, const std::vector<Nanoseconds>& thresholds);

    std::string host() const;
    std::string peer() const;
    /// Or what is wrong with the form.
    Result<SweepRequest> request() const;

signals:
    void submitted();

private:
    QLineEdit* m_host;
    QLineEdit* m_peer;
    QComboBox* m_transport;
    QLineEdit* m_peerAddress;
    QLineEdit* m_sizes;
    QLineEdit* m_length;
    QComboBox* m_lengthUnit;
    QLineEdit* m_thresholds;
};

} // namespace lt
