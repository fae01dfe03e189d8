#include "window/follow_panel.h"

#include "casefile/naming.h"
#include "pages/controls.h"
#include "ssh/host_name.h"
#include "wizard/requests.h"
#include "wizard/stock.h"

#include <QBoxLayout>
#include <QComboBox>

#include <algorithm>

namespace lt {

FollowPanel::FollowPanel(OpenCase& openCase)
    : HelpdeskPanel(openCase, tr("Following")), m_kind(makeChooser(tr("What to send"), "messageKind"))
{
    bottom()->addWidget(m_kind);
}

void FollowPanel::refresh()
{
    using State = sharing::Contact::State;
    const sharing::Follower& follower = *openCase().follower();
    const sharing::Contact contact = follower.contact();
    const QString problem = displayed(contact.problem.value_or(Problem{}).text());
    const QString sharer =
        tr("%1 on %2")
            .arg(displayed(follower.technician()), displayed(ssh::withoutUser(follower.address().host)));
    showStatus(contact.state == State::Retrying  ? tr("⚠ Interrupted; it will catch up. %1").arg(problem)
               : contact.state == State::Ended   ? "⚠ " + problem
               : openCase().wizard().heardFrom() ? tr("✓ Live, from %1.").arg(sharer)
                                                 : tr("Shared by %1, whose program is silent.").arg(sharer));
    showLogin(contact);
    showMessages(follower.unconfirmed(openCase().record()));
    offerRequests();
}

void FollowPanel::offerRequests()
{
    const CaseRecord& record = openCase().record();
    const auto progress = record.stepsUpToHandling + record.trials.size() + (record.verdict ? 1 : 0);
    if (std::exchange(m_offeredAt, progress) == progress)
        return;
    const auto chosen = m_offered.empty() ? std::nullopt : m_offered.at(m_kind->currentIndex());
    m_offered = {std::nullopt};
    m_kind->clear();
    m_kind->addItem(tr("A note"));
    if (record.verdict || !record.original)
        return;
    const auto offer = [&](const Request& request, const QString& text) {
        if (!obstacleTo(request, record).empty())
            return;
        m_offered.emplace_back(request);
        m_kind->addItem(text);
        if (chosen == request)
            m_kind->setCurrentIndex(m_kind->count() - 1);
    };
    offer({StepKind::Confirm}, tr("Ask: do what I type"));
    offer({StepKind::Enter}, tr("Ask: answer what I type"));
    offer({StepKind::Reseat}, tr("Ask: reseat"));
    const Stock stock = stockOf(record);
    for (const Part part : valuesOf<Part>())
        for (int number = 0; number <= std::clamp(stock.spares[part], 1, 4); ++number)
            offer({StepKind::Fit, Unit{part, number}},
                  tr("Ask: %1").arg(displayed(unitText(record, {part, number}))));
}

Result<> FollowPanel::send(const std::string& text)
{
    return openCase()
        .follower()
        ->send(openCase().record(), {.text = text, .request = m_offered.at(m_kind->currentIndex())})
        .map([this] { m_kind->setCurrentIndex(0); });
}

void FollowPanel::answerLogin(std::optional<std::string> answer)
{
    openCase().follower()->answerLogin(std::move(answer));
}

} // namespace lt
