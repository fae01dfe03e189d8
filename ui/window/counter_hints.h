#pragma once

#include <QObject>

namespace lt {

/// Explains a counter wherever the pointer rests on its name: in any label, list or text of the program.
class CounterHints : public QObject {
public:
    explicit CounterHints(QObject* parent);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
};

} // namespace lt
