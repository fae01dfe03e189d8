#include "pages/report/paperwork_form.h"

#include "pages/controls.h"
#include "plots/shown_text.h"
#include "report/parts_to_return.h"

#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>

#include <algorithm>

namespace lt {

PaperworkForm::PaperworkForm(const CaseRecord& record)
{
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(10);
    std::map<std::optional<Part>, std::vector<PaperworkField>> groups;
    for (const PaperworkField& field : paperworkFieldsFor(record))
        groups[field.part].push_back(field);

    constexpr int columns = 2;
    for (const auto& [part, fields] : groups) {
        QBoxLayout* card = addCard(column, {});
        if (part)
            card->addWidget(
                makeLabel(tr("To return: %1").arg(displayed(partToReturn(record, *part).title)), "strong"));
        auto* grid = new QGridLayout;
        grid->setHorizontalSpacing(14);
        grid->setVerticalSpacing(4);
        card->addLayout(grid);
        int place = 0;
        bool wasTall = false;
        for (const PaperworkField& field : fields) {
            const int span = field.key == notesKey ? columns : 1;
            const bool startsRow = std::exchange(wasTall, field.severalLines) != field.severalLines ||
                                   span > 1 || field.stem() == std::string(replacementPrefix) + "part_number";
            place += startsRow ? place % columns : 0;
            const Entry& entry = m_entries.emplace_back(Entry{
                field, makeLabel({}, "muted"), makeEditor(field, displayed(typedValue(record, field.key)))});
            grid->addWidget(entry.caption, place / columns * 2, place % columns, 1, span, Qt::AlignBottom);
            grid->addWidget(entry.editor, place / columns * 2 + 1, place % columns, 1, span);
            grid->setColumnStretch(place % columns, 1);
            place += span;
        }
    }
    handFocusOn(this, m_entries.front().editor);
}

QWidget* PaperworkForm::makeEditor(const PaperworkField& field, const QString& value)
{
    const auto tell = [this, key = field.key](const QString& text) {
        emit typed(key, text.trimmed().toStdString());
    };
    if (!field.severalLines) {
        auto* line = makeField(displayed(field.label), displayed(field.key));
        line->setText(value);
        connect(line, &QLineEdit::textChanged, this, tell);
        return line;
    }
    auto* lines = new QPlainTextEdit(value);
    lines->setObjectName(displayed(field.key));
    lines->setAccessibleName(displayed(field.label));
    lines->setTabChangesFocus(true);
    lines->setFixedHeight(80);
    connect(lines, &QPlainTextEdit::textChanged, this, [lines, tell] { tell(lines->toPlainText()); });
    return lines;
}

void PaperworkForm::refresh(const CaseRecord& record, const std::vector<ReportField>& missing)
{
    for (const auto& [field, caption, editor] : m_entries) {
        const bool isMissing = std::ranges::count(missing, field.key, &ReportField::key) > 0;
        caption->setText(isMissing ? tr("%1 · missing").arg(displayed(field.label)) : displayed(field.label));
        setRole(caption, isMissing ? "strong" : "muted");
        const QString preset = displayed(presetOf(record, field));
        editor->setProperty("placeholderText",
                            preset.isEmpty() && field.stem() == rmaNumberKey ? tr("Can come later") : preset);
        editor->setAccessibleDescription(isMissing ? tr("Missing") : preset);
    }
}

} // namespace lt
