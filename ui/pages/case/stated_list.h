#pragma once

#include "casefile/case_record.h"

#include <QPlainTextEdit>

namespace lt {

/// The readings of a case by phone, which has no seconds to plot.
class StatedList : public QPlainTextEdit {
    Q_OBJECT

public:
    StatedList();

    void showCase(const CaseRecord& record);
};

} // namespace lt
