#pragma once

#include "safety/close_out.h"

#include <QFrame>

class QBoxLayout;

namespace lt {

/// What to know and do before leaving the rack, with each command ready to copy.
class CloseOutCard : public QFrame {
    Q_OBJECT

public:
    explicit CloseOutCard(const QString& heading);

    /// Hides the card where there are none.
    void showItems(const std::vector<CloseOutItem>& items);

private:
    QBoxLayout* m_items;
    std::string m_shown;
};

} // namespace lt
