#pragma once

#include <QObject>

namespace lt {

/// While it lives, the desktop is asked neither to sleep nor to blank its screen. It may refuse.
class StayAwake : public QObject {
public:
    explicit StayAwake(const QString& reason);
    ~StayAwake() override;

private:
    QString m_sessionConnection;
};

} // namespace lt
