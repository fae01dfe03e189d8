#include "pages/case/correction_dialogs.h"

#include "base/host_name.h"
#include "base/text.h"
#include "casefile/amending.h"
#include "casefile/naming.h"
#include "pages/case/choice_dialog.h"
#include "pages/case/kit_form.h"
#include "pages/controls.h"
#include "plots/shown_text.h"
#include "wizard/stock.h"

#include <QBoxLayout>
#include <QDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSpinBox>

namespace lt {
namespace {

QString unitName(Unit unit)
{
    return QString("_%1%2").arg(displayed(std::string(nameOf(unit.part)))).arg(unit.number);
}

Choice choiceOf(const CaseRecord& record, const Work& work, std::function<void()> take)
{
    QString name = "did_" + displayed(std::string(nameOf(work.kind)));
    for (const Unit unit : work.units)
        name += unitName(unit);
    return {oneLine(workText(record, work)), name, std::move(take)};
}

bool isWhatWasAsked(const Work& work, const Step& step)
{
    return step.physical() && work.kind != Work::Kind::Reboot && work.units == unitsOf(step);
}

QPushButton* addSaveButton(QDialog& dialog, QBoxLayout* column, const QString& text, const QString& name)
{
    auto* save = makeButton(text, name, "primary");
    save->setDefault(true);
    column->addWidget(save, 0, Qt::AlignRight);
    QObject::connect(save, &QPushButton::clicked, &dialog, &QDialog::accept);
    return save;
}

} // namespace

void CorrectionDialogs::askWhatWasDone() const
{
    const CaseRecord& record = session.record();
    std::vector<Choice> choices;
    for (const Work& work : likelyWork(record, record.fitted))
        if (!record.pendingStep() || !isWhatWasAsked(work, *record.pendingStep()))
            choices.push_back(choiceOf(record, work, [*this, work] { correct(correction::Did{work}); }));
    openChoices(
        parent, QObject::tr("What did you do just now?"),
        QObject::tr(
            "Each spare has a number. For a part that you have not used before, choose the highest number."),
        choices);
}

void CorrectionDialogs::askWhyNot() const
{
    const Step step = *session.record().pendingStep();
    std::vector<Choice> choices;
    for (const Hindrance why : valuesOf<Hindrance>())
        if (why != Hindrance::NoSpare || (step.unit && !step.unit->original()))
            choices.push_back({displayed(hindranceText(why)), displayed("why_" + std::string(nameOf(why))),
                               [*this, why, number = step.number] {
                                   // The link may have shown the step meanwhile.
                                   if (const Step* now = session.record().pendingStep();
                                       now && now->number == number)
                                       correct(correction::Cannot{why});
                               }});
    openChoices(parent, QObject::tr("Why can't you do this?"),
                QObject::tr("If you began this step, undo it before you answer. If you can do it later after "
                            "all, press Correct a step."),
                choices);
}

void CorrectionDialogs::askWhichStep() const
{
    std::vector<Choice> choices;
    for (const StepRecord& each : session.record().steps)
        if (const int number = each.step.number; canBeCorrected(each))
            choices.insert(
                choices.begin(),
                {QObject::tr("Step %1 · %2").arg(QString::number(number), oneLine(each.step.title)),
                 QString("correct_%1").arg(number), [*this, number] { askWhatStepWas(number); },
                 each.done() ? displayed(each.step.instruction) : QObject::tr("Not done.")});
    openChoices(parent, QObject::tr("Which step do you want to correct?"),
                QObject::tr("The latest step is first. You can also take back a no."), choices);
}

void CorrectionDialogs::askWhatStepWas(int number) const
{
    const CaseRecord& record = session.record();
    const StepRecord& step = record.steps.at(static_cast<std::size_t>(number) - 1);
    std::vector<Work> all = likelyWork(record, step.fittedBefore);
    all.insert(all.begin(), step.undone ? 0 : 1, Work{});
    std::vector<Choice> choices;
    std::string shown;
    for (const Work& work : all) {
        if (const std::string obstacle = obstacleToAmending(record, number, work); !obstacle.empty())
            shown = work.kind == Work::Kind::Nothing ? obstacle : shown;
        else if (!step.done() || work.kind == Work::Kind::Nothing || !isWhatWasAsked(work, step.step))
            choices.push_back(choiceOf(record, work, [*this, number, work] {
                correct(correction::Amend{number, work});
            }));
    }
    if (step.refused())
        choices.front().text = QObject::tr("I can do it after all");
    const QString effect =
        record.verdict
            ? QObject::tr("A correction withdraws the verdict, and the case goes on.")
            : QObject::tr("The tests since then still count, for the parts that were really in the link.");
    openChoices(parent, QObject::tr("What really happened in step %1?").arg(number),
                QString("%1\n%2 %3")
                    .arg(step.done()
                             ? QObject::tr("Recorded: %1").arg(displayed(step.step.instruction))
                             : QObject::tr("Recorded as not done: %1").arg(displayed(step.step.instruction)),
                         effect, displayed(shown))
                    .trimmed(),
                choices);
}

void CorrectionDialogs::askForOwnStep() const
{
    const CaseRecord& record = session.record();
    std::vector<Choice> choices;
    for (const Action& action : ownSteps(record)) {
        const Step* asked = record.pendingStep();
        const bool suggested =
            asked && asked->physical() && asked->askedBy.empty() && asked->unit == action.fit;
        const auto gain = session.gainOf(action);
        const QString tells = !gain ? QString()
                                    : QObject::tr("Removes about %1% of the doubt, in about %2 min.")
                                          .arg(qRound(gain->share * 20) * 5)
                                          .arg(std::max(1, qRound(gain->seconds / 60)));
        const auto port = action.fit && action.fit->part == Part::SwitchPort
                              ? portFor(record, action.fit->number)
                              : std::nullopt;
        const Choice choice{
            !action.fit ? QObject::tr("Reseat both ends")
            : action.fit->part != Part::SwitchPort
                ? QObject::tr("Fit %1").arg(oneLine(unitText(record, *action.fit)))
                : QObject::tr("Move to %1")
                      .arg(oneLine(port ? farPortText(record, *port) : unitText(record, *action.fit))),
            action.fit ? "own" + unitName(*action.fit) : "own_reseat",
            [*this, action] { correct(correction::OwnStep{action}); },
            suggested ? QObject::tr("Suggested. %1").arg(tells) : tells};
        choices.insert(suggested ? choices.begin() : choices.end(), choice);
    }
    openChoices(
        parent, QObject::tr("Which step do you want to do next?"),
        QObject::tr(
            "Choose before you touch the link. The suggested step tells most for the time that it takes."),
        choices);
}

void CorrectionDialogs::askForSpares(const std::function<void(const std::string&)>& usePeer) const
{
    const CaseRecord& record = session.record();
    const auto addFields = [&](QDialog& dialog, QBoxLayout* column) {
        EnumMap<Part, QSpinBox*> counts;
        for (const Part part : valuesOf<Part>())
            if (record.opening.kit.optics || !isModule(part))
                counts[part] = addSpareCount(column, part, record.opening.kit.spares[part]);
        QLineEdit* peer = nullptr;
        if (const auto neighbour = stockOf(record).neighbour; usePeer) {
            peer = makeField(QObject::tr("Peer node"), "otherPeer");
            peer->setText(displayed(record.opening.target.peer));
            addCaptioned(column, peer,
                         neighbour ? QObject::tr("%1 is on the same switch, with a good link.")
                                         .arg(oneLine(nodeIn(neighbour->neighbour)))
                                   : QObject::tr("A healthy, idle node."));
        }
        addSaveButton(dialog, column, QObject::tr("Save"), "saveSpares");
        QObject::connect(&dialog, &QDialog::accepted, parent, [*this, counts, peer, usePeer] {
            correction::Spares spares;
            for (const Part part : valuesOf<Part>())
                if (counts[part] && counts[part]->value() != session.record().opening.kit.spares[part])
                    spares.counts[part] = counts[part]->value();
            if (spares.counts != correction::Spares().counts)
                correct(spares);
            if (peer && !typedIn(*peer).empty() && typedIn(*peer) != session.record().opening.target.peer)
                usePeer(typedIn(*peer));
        });
    };
    openChoices(parent, QObject::tr("What do you have now?"),
                QObject::tr("Count the spares that are already in use too."), {}, addFields);
}

void CorrectionDialogs::askForNote(const std::function<void()>& showReport) const
{
    openChoices(parent, QObject::tr("Add a note"),
                QObject::tr("It goes into the report's timeline, and to the helpdesk."), {},
                [&](QDialog& dialog, QBoxLayout* column) {
                    auto* note = makeField(QObject::tr("Your note"), "note");
                    note->setMaxLength(500);
                    column->addWidget(note);
                    addSaveButton(dialog, column, QObject::tr("Add the note"), "saveNote");
                    auto* report =
                        makeButton(QObject::tr("Show the report so far"), "interimReport", "large");
                    report->setAutoDefault(false);
                    column->addWidget(makeRule());
                    column->addWidget(report);
                    QObject::connect(report, &QPushButton::clicked, &dialog, &QDialog::accept);
                    QObject::connect(report, &QPushButton::clicked, parent, showReport);
                    QObject::connect(&dialog, &QDialog::accepted, parent, [*this, note] {
                        // A failed write shows as the case's problem.
                        if (!typedIn(*note).empty())
                            static_cast<void>(session.note(typedIn(*note)));
                    });
                    QMetaObject::invokeMethod(note, qOverload<>(&QWidget::setFocus), Qt::QueuedConnection);
                });
}

} // namespace lt
