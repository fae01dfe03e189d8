#pragma once

#include "records/case_index.h"

#include <QWidget>

#include <memory>

class QLabel;
class QLineEdit;
class QListWidget;

namespace lt {

/// The cases from before, with a field to search them. It fills while the history is being read.
class CaseList : public QWidget {
    Q_OBJECT

public:
    explicit CaseList(std::shared_ptr<const records::CaseIndex> history);

signals:
    void openAsked(const std::filesystem::path& caseFile);

private:
    void takeHistory();
    void list();

    std::shared_ptr<const records::CaseIndex> m_history;
    int m_revision = -1;
    records::Cases m_cases;
    QLineEdit* m_search;
    QListWidget* m_list;
    QLabel* m_count;
};

} // namespace lt
