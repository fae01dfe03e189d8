#pragma once

#include "casefile/case_record.h"

#include <QWidget>

namespace lt {

/// A case's photos, each with its caption to edit and a button that removes it.
class PhotoList : public QWidget {
    Q_OBJECT

public:
    explicit PhotoList(const CaseRecord& record);

signals:
    void filesChosen(const QStringList& files);
    void captioned(int number, const std::string& caption);
    void removalAsked(int number);

private:
    QLayout* makeRow(const event::Photo& photo);
    void chooseFiles();
};

} // namespace lt
