#pragma once

#include "casefile/site_settings.h"
#include "support/scratch_dir.h"
#include "wizard/case_session.h"
#include "wizard/practice_setup.h"

#include <functional>

namespace lt::test {

/// Passes the practice rack's news through a function that may change an item, or return false to drop it.
class TamperedRack : public Rack {
public:
    TamperedRack(std::shared_ptr<Rack> rack, const std::function<bool(News&)>& tamper)
        : m_rack(std::move(rack)), m_tamper(tamper)
    {
    }

    std::vector<News> poll() override
    {
        std::vector<News> kept;
        for (News& news : m_rack->poll())
            if (!m_tamper || m_tamper(news))
                kept.push_back(std::move(news));
        return kept;
    }
    Instant now() const override { return m_rack->now(); }
    void answerLogin(std::optional<std::string> answer) override { m_rack->answerLogin(std::move(answer)); }
    void watch(const WatchRequest& request) override { m_rack->watch(request); }
    void setTraffic(bool on) override { m_rack->setTraffic(on); }
    void setFullLoad(bool on) override { fullLoad = on; }
    void guardSwitch(bool on) override { m_rack->guardSwitch(on); }
    void runTool(ToolRequest request) override { m_rack->runTool(std::move(request)); }

    bool fullLoad = false;

private:
    std::shared_ptr<Rack> m_rack;
    const std::function<bool(News&)>& m_tamper;
};

template <class Kind>
Kind* as(News& news)
{
    return std::get_if<Kind>(&news.what);
}

inline void dropAbility(News& news, Measure measure)
{
    if (auto* described = as<news::LinkDescribed>(news))
        std::erase_if(described->description.abilities,
                      [measure](const Ability& each) { return each.measure == measure; });
}

inline bool hideSerials(News& news)
{
    if (auto* ran = as<news::ToolRan>(news); ran && ran->id == "parts")
        ran->out.clear();
    return true;
}

inline bool hideFarEnd(News& news)
{
    dropAbility(news, Measure::FarCounters);
    const auto* read = as<Observation>(news);
    return !read || read->end == End::Near;
}

/// A wizard on the practice rack, run second by second.
struct PracticeCase {
    explicit PracticeCase(std::string_view scenario, std::uint64_t seed = 1)
        : session(PracticeSetup::start(scenario, seed).value())
    {
    }

    ScratchDir dir;
    PracticeSetup session;
    Settings settings = builtInSettings();
    std::optional<Kit> kit; ///< In place of the scenario's.
    bool advanceByItself = false;
    bool canLeave = true;
    bool attended = true;
    std::optional<SiteRecords> site; ///< With these, the case passes for a real one.
    std::function<bool(News&)> tamper;
    std::unique_ptr<CaseSession> wizard;
    std::shared_ptr<TamperedRack> tampered;

    const CaseRecord& record() const { return wizard->record(); }
    const Conclusion& conclusion() const { return record().verdict.value().value.conclusion; }
    SimulatedLink& link() const { return session.rack()->link(); }

    /// Opens the case file anew, as after the program was killed.
    void open()
    {
        wizard.reset();
        wizard = std::make_unique<CaseSession>(CaseFile::open(dir / "case").value(), advanceByItself);
        if (!wizard->file().isNew())
            session = PracticeSetup::resume(record()).value();
        if (canLeave)
            wizard->allowLeaving();
        wizard->setAttended(attended);
        tampered = std::make_shared<TamperedRack>(session.rack(), tamper);
        wizard->connect(tampered);
        wizard->tick();
        if (wizard->stage() == Stage::ChoosingPort) {
            wizard->choosePort(wizard->ports().front().port.endpoint);
            wizard->tick();
            event::Opened opening = session.opening(settings);
            opening.kit = kit.value_or(opening.kit);
            if (site) {
                opening.practice.reset();
                wizard->consult(*site);
            }
            wizard->begin(opening);
            wizard->takeTicket(session.ticket());
        }
        wizard->tick();
    }

    void pass(int seconds) const
    {
        for (; seconds > 0; --seconds) {
            session.rack()->advance(Seconds(1));
            wizard->tick();
        }
    }

    void passUntil(const std::function<bool()>& reached)
    {
        if (!wizard)
            open();
        for (int second = 0; !reached(); ++second, pass(1))
            if (second > 4 * 3600 || wizard->stage() == Stage::Failed)
                throw std::runtime_error("the wizard got stuck: " + wizard->activity());
    }

    /// Nothing once there is a verdict.
    std::optional<Step> nextStep()
    {
        passUntil([this] {
            if (wizard->stage() == Stage::OnWatch)
                open();
            return wizard->stage() == Stage::Asking || wizard->stage() == Stage::Concluded;
        });
        return record().pendingStep() ? std::optional(*record().pendingStep()) : std::nullopt;
    }

    void obey(const Step& step)
    {
        session.perform(step);
        wizard->answer(true);
    }

    /// Obeys up to the first step that fits a unit of `part`, and returns that one undone.
    Step obeyUntil(Part part)
    {
        for (;; obey(*record().pendingStep()))
            if (Step step = nextStep().value(); step.unit && step.unit->part == part)
                return step;
    }

    const Conclusion& finish()
    {
        while (const auto step = nextStep())
            obey(*step);
        return conclusion();
    }

    bool noticed(std::string_view id) const
    {
        return std::any_of(record().findings.begin(), record().findings.end(),
                           [id](const auto& finding) { return finding.value.id == id; });
    }
};

} // namespace lt::test
