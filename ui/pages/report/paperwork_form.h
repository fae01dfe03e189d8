#pragma once

#include "report/paperwork.h"

#include <QWidget>

class QLabel;

namespace lt {

struct ReportField;

/// The fields of a case's paperwork, a card for the references and one for each part to return.
/// Each editor's object name is its key.
class PaperworkForm : public QWidget {
    Q_OBJECT

public:
    explicit PaperworkForm(const CaseRecord& record);

    /// Marks the missing fields, and shows what an empty one stands for.
    void refresh(const CaseRecord& record, const std::vector<ReportField>& missing);

signals:
    void typed(const std::string& key, const std::string& value);

private:
    struct Entry {
        PaperworkField field;
        QLabel* caption = nullptr;
        QWidget* editor = nullptr;
    };

    QWidget* makeEditor(const PaperworkField& field, const QString& value);

    std::vector<Entry> m_entries;
};

} // namespace lt
