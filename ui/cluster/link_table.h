#pragma once

#include "survey/ranking.h"

#include <QTableView>

#include <memory>

namespace lt {

class LinkRows;

using SharedRanking = std::shared_ptr<const survey::Ranking>;

/// Which links a table lists.
struct LinkFilter {
    QString text; ///< Part of a name or a GUID at either end.
    bool cleanToo = false;
    std::optional<Trouble> only;
};

/// A survey's links, sorted by any column. Only the rows in view are ever worded.
class LinkTable : public QTableView {
    Q_OBJECT

public:
    LinkTable();

    /// The worst link is chosen until the user chooses one, which then stays so.
    void showRanking(SharedRanking ranking);
    void setFilter(LinkFilter filter);

    /// Null where no row is chosen. Good until the next ranking.
    const survey::RankedLink* chosen() const;
    /// False where the filter hides the link.
    bool choose(std::size_t id);

signals:
    void choiceChanged();

protected:
    void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;

private:
    void restoreChoice();

    LinkRows* m_rows;
    std::optional<std::size_t> m_usersChoice;
    bool m_restoring = false;
};

} // namespace lt
