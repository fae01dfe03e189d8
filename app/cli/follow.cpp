#include "base/json.h"
#include "base/text.h"
#include "cli/helpdesk.h"
#include "cli/helpdesk_lines.h"
#include "cli/narrator.h"
#include "cli/terminal.h"
#include "sharing/case_lister.h"
#include "sharing/case_subscriber.h"

#include <QTemporaryDir>
#include <fmt/core.h>

#include <algorithm>

namespace lt::cli {
namespace {

constexpr Milliseconds lookInterval{50};

using FollowState = sharing::Contact::State;

/// The state, once any login question has been put to the terminal.
sharing::Contact contactOf(auto& follower)
{
    sharing::Contact contact = follower.contact();
    if (contact.question)
        follower.answerLogin(askLoginQuestion(*contact.question));
    return contact;
}

/// A shared case, with standard input and output as its helpdesk.
class FollowedCase {
public:
    FollowedCase(sharing::CaseSubscriber& follower, CaseFile copy, bool json)
        : m_follower(follower), m_session(std::move(copy), false), m_narrator(m_session, json), m_json(json)
    {
    }

    /// Up to the verdict.
    Result<> run()
    {
        m_narrator.say(
            "following",
            fmt::format("Following the case that {} shares.{}", m_follower.technician(),
                        m_json ? "" : " Type note TEXT, or ask for a step: ask reseat, ask cable 1."),
            m_follower.technician());
        while (m_narrator.status()) {
            const sharing::Contact contact = contactOf(m_follower);
            m_session.lookOn(m_follower.status());
            m_narrator.lookOn();
            tellContact(contact);
            m_input.collect(lookInterval);
            while (!m_input.empty())
                send(m_input.take());
            const bool posted = m_follower.allPosted() || contact.state != FollowState::Live;
            if (m_session.record().verdict && posted) {
                m_narrator.tellVerdict();
                break;
            }
            if (const auto& problem = m_session.problem())
                return failure(*problem);
            if (contact.state == FollowState::Ended)
                return failure(contact.problem->cause, contact.problem->remedy);
        }
        return m_narrator.status();
    }

private:
    void tellContact(const sharing::Contact& contact)
    {
        const bool live = contact.state == FollowState::Live;
        if (const bool was = std::exchange(m_live, live); live && !was)
            m_narrator.say("following", "The connection is back.", m_follower.technician());
        else if (was && contact.state == FollowState::Retrying)
            m_narrator.say("sharing_interrupted",
                           "The connection broke; trying again. " + contact.problem->text());
        if (const bool heard = m_session.heardFrom(); live && std::exchange(m_heard, heard) != heard)
            m_narrator.say(heard ? "technician_present" : "technician_silent",
                           heard ? "The technician's program is running."
                                 : "The technician's program has gone silent. Messages wait for it.");
    }

    void send(const std::string& line)
    {
        if (trimmed(line).empty())
            return;
        const auto sent = messageOf(line, m_json).and_then([this](Message message) {
            return m_follower.send(m_session.record(), std::move(message));
        });
        if (!sent)
            m_narrator.say("refused", sent.error().text());
    }

    sharing::CaseSubscriber& m_follower;
    CaseSession m_session;
    Narrator m_narrator;
    InputLines m_input;
    bool m_json;
    bool m_live = true;
    bool m_heard = false;
};

Result<sharing::Listing> listingOf(const sharing::Address& parent, const std::filesystem::path& sshConfig)
{
    for (sharing::CaseLister lister(parent, sshConfig);; std::this_thread::sleep_for(lookInterval)) {
        if (auto listing = lister.listing())
            return std::move(*listing);
        if (const auto contact = contactOf(lister); contact.state == FollowState::Ended)
            return failure(contact.problem.value_or(Problem{}));
    }
}

json::Value listedJson(const sharing::ListedCase& listed)
{
    json::Value object{{"address", listed.address.text()},
                       {"id", listed.id},
                       {"node", listed.node},
                       {"technician", listed.technician},
                       {"ticket", listed.ticket}};
    json::Writer write{object};
    write.overridable("state", listed.state);
    write("live", listed.live);
    write.overridable("age_seconds", listed.age());
    write("simulated", listed.simulated);
    write("text", listed.stateText());
    return object;
}

Result<> printListing(const sharing::Listing& listing, bool json)
{
    if (json) {
        auto cases = json::Value::array();
        std::ranges::transform(listing.cases, std::back_inserter(cases), listedJson);
        return printLine(json::dump({{"cases", std::move(cases)}, {"left_out", listing.leftOut}}));
    }
    std::string text;
    for (const sharing::ListedCase& each : listing.cases)
        text += fmt::format("{}\n    {}shared by {}{}{}\n    {}\n", each.address.text(),
                            each.node.empty() ? "" : each.node + ", ", each.technician,
                            each.ticket.empty() ? "" : ", ticket " + each.ticket,
                            each.openedAt ? ", opened " + each.ageText() + " ago" : "", each.stateText());
    return printLine(std::string(trimmed(text + listing.remark())));
}

} // namespace

Result<> follow(const FollowOptions& options)
{
    const auto address = sharing::parseAddress(options.address);
    if (!address)
        return failure(address.error());
    if (!address->namesCase()) {
        const auto listing = listingOf(*address, options.sshConfig);
        if (!listing)
            return failure(listing.error());
        if (!listing->isOneCase && !options.copy.empty())
            return badInput(fmt::format("{} names no shared case to keep a copy of.", address->text()),
                            "Leave out --case to list the cases there, then give one's address.");
        if (!listing->isOneCase)
            return printListing(*listing, options.json);
    }
    std::optional<QTemporaryDir> scratch;
    if (options.copy.empty() && !scratch.emplace().isValid())
        return failure("There is no temporary folder for a copy of the case.", "Name a file with --case.");
    const auto started = sharing::CaseSubscriber::start(
        *address, options.sshConfig,
        scratch ? std::filesystem::path(scratch->filePath("followed.ltcase").toStdString()) : options.copy);
    if (!started)
        return failure(started.error());

    sharing::CaseSubscriber& follower = **started;
    for (; !follower.hasCase(); std::this_thread::sleep_for(lookInterval))
        if (const auto contact = contactOf(follower); contact.state == FollowState::Ended)
            return failure(*contact.problem);
    auto copy = follower.openCopy();
    if (!copy)
        return failure(copy.error());
    // Both ends of the copy are open by now, and Ctrl-C should leave nothing behind.
    scratch.reset();
    return FollowedCase(follower, std::move(*copy), options.json).run();
}

} // namespace lt::cli
