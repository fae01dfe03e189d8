#pragma once

#include "base/result.h"

#include <QFrame>

class QLabel;

namespace lt {

/// A banner in the page, hidden until it has something to say. Its sign tells the tone without colour.
class Notice : public QFrame {
    Q_OBJECT

public:
    enum class Tone { Information, Success, Trouble, Alarm };

    explicit Notice(const QString& name);

    void say(Tone tone, const QString& headline, const QString& detail = {});
    void say(const Problem& problem);

private:
    QLabel* m_sign;
    QLabel* m_headline;
    QLabel* m_detail;
};

} // namespace lt
