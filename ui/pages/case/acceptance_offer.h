#pragma once

#include "casefile/case_record.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace lt {

/// Offers to watch the link as it was left, and says what each length of time can prove.
class AcceptanceOffer : public QWidget {
    Q_OBJECT

public:
    AcceptanceOffer();

    /// `route` says what would be connected to first; it is empty while connected.
    void refresh(const CaseRecord& record, const QString& route);

signals:
    void soakAsked(lt::Seconds length);

private:
    void askLength();
    Seconds length() const;

    QComboBox* m_lengths;
    QPushButton* m_start;
    QLabel* m_promise;
};

} // namespace lt
