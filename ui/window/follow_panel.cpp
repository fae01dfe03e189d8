#include "window/follow_panel.h"

#include "base/host_name.h"
#include "casefile/naming.h"
#include "pages/controls.h"
#include "plots/shown_text.h"
#include "wizard/requests.h"
#include "wizard/stock.h"

#include <QBoxLayout>
#include <QComboBox>

#include <algorithm>

namespace lt {

FollowPanel::FollowPanel(CaseSession& session, sharing::CaseSubscriber& follower)
    : HelpdeskPanel(session, tr("Following")), m_follower(follower),
      m_kind(makeChooser(tr("What to send"), "messageKind"))
{
    bottom()->addWidget(m_kind);
}

void FollowPanel::refresh()
{
    const sharing::Contact contact = m_follower.contact();
    // TRANSLATORS: %1 is the technician's login, and %2 the host.
    const QString source =
        (session().heardFrom() ? tr("✓ Live, from %1 through %2.")
                               : tr("Shared by %1 through %2. Their LinkTriage is closed or out of reach."))
            .arg(displayed(m_follower.technician()), displayed(withoutUser(m_follower.address().host)));
    showStatus(contact, contact.state == sharing::Contact::State::Ended
                            ? "⚠ " + displayed(contact.problem.value_or(Problem{}).text())
                            : source);
    showLogin(contact);
    showMessages(m_follower.unconfirmed(session().record()));
    offerRequests();
}

void FollowPanel::offerRequests()
{
    const CaseRecord& record = session().record();
    const auto progress = record.stepsUpToHandling + record.trials.size() + (record.verdict ? 1 : 0);
    if (std::exchange(m_offeredAt, progress) == progress)
        return;
    const auto chosen = m_offered.empty() ? std::nullopt : m_offered.at(m_kind->currentIndex());
    m_offered = {std::nullopt};
    m_kind->clear();
    m_kind->addItem(tr("Send a note"));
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
    offer({StepKind::Confirm}, tr("Ask them to do what I type"));
    offer({StepKind::Enter}, tr("Ask them a question"));
    offer({StepKind::Reseat}, tr("Ask them to reseat"));
    const Stock stock = stockOf(record);
    for (const Part part : valuesOf<Part>())
        for (int number = 0; number <= std::clamp(stock.spares[part], 1, 4); ++number)
            offer({StepKind::Fit, Unit{part, number}},
                  (part == Part::SwitchPort ? tr("Move to %1") : tr("Fit %1"))
                      .arg(displayed(unitText(record, {part, number}))));
}

Result<> FollowPanel::send(const std::string& text)
{
    return m_follower
        .send(session().record(), {.text = text, .request = m_offered.at(m_kind->currentIndex())})
        .map([this] { m_kind->setCurrentIndex(0); });
}

void FollowPanel::answerLogin(std::optional<std::string> answer)
{
    m_follower.answerLogin(std::move(answer));
}

} // namespace lt
