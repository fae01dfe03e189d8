#pragma once

#include "pages/returns/returns_table.h"

#include <QWidget>

class QComboBox;
class QLineEdit;

namespace lt {

/// The row of filters over the returns.
class ReturnsFilters : public QWidget {
    Q_OBJECT

public:
    ReturnsFilters();

    /// Offers the list's racks and vendors. What is chosen stays so.
    void offer(const ReturnsList& list);

    /// Fails on a date that can't be read.
    Result<records::ReturnFilter> filter() const;

signals:
    void changed();

private:
    QLineEdit* m_search;
    QLineEdit* m_from;
    QLineEdit* m_until;
    QComboBox* m_rack;
    QComboBox* m_vendor;
    QComboBox* m_state;
};

/// Replaces all but a chooser's first item, unless they are the same. An item's data is its value.
void offerChoices(QComboBox& chooser, const std::vector<std::string>& values);

/// Nothing for the first item.
std::optional<std::string> chosenValue(const QComboBox& chooser);

} // namespace lt
