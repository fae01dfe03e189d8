#pragma once

#include "latency/sweep_result.h"

#include <QTableWidget>

namespace lt {

/// A sweep's figures, a row for each message size. It is as high as its rows.
class SweepTable : public QTableWidget {
    Q_OBJECT

public:
    SweepTable();

    void showRows(const std::vector<SweepRow>& rows, const std::vector<Nanoseconds>& thresholds);
};

} // namespace lt
