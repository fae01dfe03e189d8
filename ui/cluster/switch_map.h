#pragma once

#include "cluster/link_table.h"

#include <QAbstractScrollArea>

namespace lt {

/// Each switch as a row of ports, those with the worst links first. The table offers the same to the
/// keyboard.
class SwitchMap : public QAbstractScrollArea {
    Q_OBJECT

public:
    SwitchMap();

    void showRanking(SharedRanking ranking);
    /// Frames both ends of the link, and brings one into view if it is another than before.
    void mark(std::optional<std::size_t> id);

signals:
    void linkClicked(std::size_t id);

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    struct Cell {
        int port = 0;
        const survey::RankedLink* link = nullptr; ///< Null for an empty port.
    };
    struct Row {
        std::size_t node = 0;
        std::vector<Cell> cells;
        int top = 0;
    };

    void layOut();
    QRect boxOf(const Row& row, std::size_t cell) const;
    const survey::RankedLink* linkAt(QPoint point) const;

    SharedRanking m_ranking;
    std::vector<Row> m_rows;
    int m_cellsInALine = 1;
    std::optional<std::size_t> m_marked;
};

/// What the map's cells mean.
QWidget* makeMapLegend();

} // namespace lt
