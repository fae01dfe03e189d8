#include "pages/start/host_completer.h"

#include "plots/shown_text.h"
#include "ssh/aliases.h"

#include <QAbstractItemView>
#include <QLineEdit>
#include <QStringListModel>
#include <QStyledItemDelegate>

namespace lt {

HostCompleter::HostCompleter(QLineEdit* field, const QLineEdit* sshConfig,
                             const std::vector<std::string>& recent)
    : QCompleter(field)
{
    auto* names = new QStringListModel(this);
    setModel(names);
    setFilterMode(Qt::MatchContains);
    setCaseSensitivity(Qt::CaseInsensitive);
    field->setCompleter(this);
    popup()->setAccessibleName(field->accessibleName());
    popup()->setItemDelegate(new QStyledItemDelegate(this)); // the default one ignores the style sheet
    popup()->setStyleSheet("QAbstractItemView { font-size: 16px; } ::item { min-height: 36px; }");
    connect(field, &QLineEdit::textEdited, this, [names, sshConfig, &recent] {
        QStringList all;
        for (const auto& source : {recent, ssh::hostAliases(pathFrom(sshConfig->text().trimmed()))})
            for (const std::string& name : source)
                all << displayed(name);
        all.removeDuplicates();
        if (all != names->stringList())
            names->setStringList(all);
    });
}

} // namespace lt
