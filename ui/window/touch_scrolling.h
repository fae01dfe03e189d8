#pragma once

#include <QObject>

namespace lt {

/// Lets a finger drag every page, list and table of the program.
class TouchScrolling : public QObject {
public:
    explicit TouchScrolling(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace lt
