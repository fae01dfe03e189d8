#pragma once

#include "casefile/events.h"
#include "latency/sweep.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace lt {

/// Between which nodes to measure latency, and how.
class SweepForm : public QWidget {
    Q_OBJECT

public:
    SweepForm(const Target& target, const std::vector<Nanoseconds>& thresholds);

    NodeAccess access() const;
    /// Or what is wrong with the form.
    Result<SweepRequest> request() const;

signals:
    void submitted();

private:
    std::filesystem::path m_sshConfig;
    QLineEdit* m_host;
    QLineEdit* m_peer;
    QComboBox* m_transport;
    QLineEdit* m_peerAddress;
    QLineEdit* m_sizes;
    QLineEdit* m_length;
    QComboBox* m_lengthUnit;
    QLineEdit* m_thresholds;
    QCheckBox* m_sudo;
};

} // namespace lt
