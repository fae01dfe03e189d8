// Whole cases on the practice rack, whose switch is made to answer from a cache.

#include "link/cached_counters.h"
#include "practice/practice_rack.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

#include <deque>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

struct Quirks {
    Seconds cache{15};
    Seconds innerCache{2}; ///< The cache is filled with counts of this age.
    Seconds errorCache{0}; ///< CRC errors have a cache of their own, and their sum doesn't.
    double passedOn = 0;   ///< Frames a second that another link has damaged.
    double otherSendErrors = 0;
    bool tellsSendErrors = true;
    int spareAdapters = 1;
};

/// An Ethernet link that counts only CRC errors, and many of them whenever the cable is handled.
class CachedCase {
public:
    CachedCase(std::vector<PlantedFault> faults, Quirks quirks, std::uint64_t seed)
        : m_quirks(quirks), m_random(seed),
          m_rack(std::make_shared<PracticeRack>(
              Scenario{.faults = std::move(faults), .fabric = Fabric::Ethernet}, seed, start)),
          m_fillAt(start + Milliseconds(m_random() % Milliseconds(quirks.cache).count()))
    {
        session.connect(std::make_shared<TamperedRack>(m_rack, m_tamper));
        session.beginOnOnlyPort({.target = {.host = "node02"},
                                 .kit = {.spares = {{2, 2, quirks.spareAdapters}}},
                                 .settings = settings()});
    }

    const Verdict& finish()
    {
        while (session.stage() != Stage::Concluded) {
            pass(1);
            if (session.stage() == Stage::Asking)
                obey(Step(*session.record().pendingStep()));
        }
        return session.record().verdict->value;
    }

    Outcome accept()
    {
        session.startAcceptance(Seconds(60));
        const auto& trials = session.record().trials;
        while (trials.empty() || !trials.back().start.acceptance || !trials.back().end)
            pass(1);
        return trials.back().end->outcome;
    }

    ScratchDir dir;
    CaseSession session{CaseFile::open(dir / "case").value(), false};

private:
    static constexpr Instant start{std::chrono::days(20'000)};

    static Settings settings()
    {
        Settings quick = builtInSettings();
        quick.mpiCheck = false;
        quick.longestQuietSpell = Seconds(30);
        quick.faintestErrorsPerMinute = 6;
        return quick;
    }

    void pass(int seconds)
    {
        for (; seconds > 0; --seconds) {
            m_rack->advance(Seconds(1));
            session.tick();
        }
        if (m_rack->now() > start + std::chrono::hours(4) || session.stage() == Stage::Failed)
            throw std::runtime_error("the wizard got stuck: " + session.activity());
    }

    void obey(const Step& step)
    {
        SimulatedLink& link = m_rack->link();
        if (step.physical()) {
            m_handlingErrors[link.port()] += 40;
            link.pull();
            if (step.unit)
                step.port ? link.moveTo(*step.port) : link.fit(*step.unit);
            pass(2);
            link.plug();
            pass(3);
            m_handlingErrors[link.port()] += 40;
        }
        session.answer(true);
    }

    std::uint64_t arrivals(double perSecond)
    {
        return perSecond > 0 ? std::poisson_distribution<std::uint64_t>(perSecond / 10)(m_random) : 0;
    }

    bool tamper(News& news)
    {
        if (auto* described = as<news::LinkDescribed>(news))
            described->description.switchAccess = SwitchAccess::Read;
        auto* seen = as<Observation>(news);
        if (!seen)
            return true;
        const int port = m_rack->link().port();
        const std::uint64_t damaged = seen->readings["symbol_error"].value.value_or(0);
        std::erase_if(seen->readings, [](const auto& each) { return each.first != counter::packetsIn; });
        if (seen->end == End::Near) {
            const bool up = m_rack->link().state().state == PortState::Active;
            const std::uint64_t passed = up ? arrivals(m_quirks.passedOn) : 0;
            m_passedOn += passed;
            m_sendErrors[port] += passed + arrivals(m_quirks.otherSendErrors);
            seen->readings["rx_crc_errors"] = {damaged + m_passedOn};
            return true;
        }
        seen->readings["rx_crc_errors"] = {damaged + m_handlingErrors[port]};
        if (m_quirks.tellsSendErrors)
            seen->readings["tx_failed_frames"] = {m_sendErrors[port]};
        return poll(news.at, port, *seen);
    }

    /// False between polls.
    bool poll(Instant now, int port, Observation& seen)
    {
        m_truth[port] = seen.readings;
        m_past.push_back(m_truth);
        if (std::ssize(m_past) > 1 + m_quirks.innerCache / SimulatedLink::step)
            m_past.pop_front();
        if (now >= m_fillAt) {
            m_fillAt += m_quirks.cache;
            m_cache = m_past.front();
        }
        if (now >= m_fillErrorsAt) {
            m_fillErrorsAt = now + m_quirks.errorCache;
            m_errorCache = m_past.front();
        }
        if (now < m_pollAt || !m_cache.contains(port))
            return false;
        m_pollAt = now + Milliseconds(2000 + m_random() % 1000);
        seen.readings = m_cache[port];
        if (m_quirks.errorCache > Seconds(0)) {
            seen.readings["rx_all_errors"] = seen.readings["rx_crc_errors"];
            seen.readings["rx_crc_errors"] = {m_errorCache[port]["rx_crc_errors"].value.value_or(0)};
        }
        seen.askedAgo = Milliseconds(300);
        return true;
    }

    Quirks m_quirks;
    std::mt19937_64 m_random;
    std::shared_ptr<PracticeRack> m_rack;
    std::function<bool(News&)> m_tamper = [this](News& news) { return tamper(news); };
    std::map<int, std::uint64_t> m_handlingErrors;
    std::map<int, std::uint64_t> m_sendErrors;
    std::uint64_t m_passedOn = 0;
    std::map<int, Readings> m_truth;
    std::deque<std::map<int, Readings>> m_past;
    std::map<int, Readings> m_cache;
    std::map<int, Readings> m_errorCache;
    Instant m_fillAt;
    Instant m_fillErrorsAt{};
    Instant m_pollAt{};
};

PlantedFault faultIn(Part part, End seenAt = End::Far, double burstsPerSecond = 3)
{
    return {.unit = Unit{part}, .at = seenAt, .burstsPerSecond = burstsPerSecond};
}

void expectRightVerdicts(std::uint64_t seeds)
{
    std::uint64_t inconclusive = 0;
    for (std::uint64_t seed = 0; seed < seeds; ++seed) {
        SCOPED_TRACE(seed);
        const Quirks quirks{.cache = Seconds(std::array{30, 15, 5, 20}[seed % 4]),
                            .innerCache = Seconds(seed % 5),
                            .errorCache = Seconds(seed % 7 == 2 ? 60 : 0)};
        const Part part = std::array{Part::Cable, Part::SwitchPort, Part::Nic}[seed % 3];
        CachedCase bad({faultIn(part, End::Far, seed % 5 == 4 ? 0.4 : 3)}, quirks, seed);
        const Verdict& verdict = bad.finish();
        if (verdict.conclusion.kind == VerdictKind::Inconclusive)
            ++inconclusive;
        else
            EXPECT_THAT(verdict.conclusion.parts, ElementsAre(part)) << verdict.headline;
        for (const Trial& trial : bad.session.record().trials)
            EXPECT_TRUE(trial.start.setup[part] == 0 || trial.errors() == 0)
                << "late errors were blamed on trial " << trial.number;
    }
    EXPECT_LE(inconclusive, seeds / 30);
}

TEST(CachedSwitch, AFaultThatOnlyTheSwitchSeesIsNamed)
{
    expectRightVerdicts(3);
}

TEST(SoakCachedSwitch, AFaultThatOnlyTheSwitchSeesIsNamed)
{
    expectRightVerdicts(105);
}

TEST(CachedSwitch, AHealthyLinkIsClearedAndAccepted)
{
    CachedCase healthy({}, {.cache = Seconds(30)}, 1);
    EXPECT_EQ(healthy.finish().conclusion.kind, VerdictKind::NoFault);
    EXPECT_EQ(healthy.accept(), Outcome::Clean);
}

TEST(CachedSwitch, AnAcceptanceSoakFailsOnErrorsThatShowLate)
{
    CachedCase lab({faultIn(Part::Cable)}, {.cache = Seconds(30)}, 1);
    lab.session.stop();
    EXPECT_EQ(lab.accept(), Outcome::Faulty);
    EXPECT_LT(lab.session.record().trials.back().seconds, 200);
}

TEST(CachedSwitch, AFaultAtTheNodeDoesNotHideOneAtTheSwitch)
{
    CachedCase lab({faultIn(Part::Cable, End::Near), faultIn(Part::SwitchPort)}, {.cache = Seconds(30)}, 1);
    const Conclusion& found = lab.finish().conclusion;
    EXPECT_THAT(found.parts, ElementsAre(Part::Cable, Part::SwitchPort));
}

TEST(CachedSwitch, TheErrorsOfAReseatAreNotBlamedOnAPart)
{
    CachedCase dirty({{.at = End::Far}}, {.cache = Seconds(30)}, 2);
    EXPECT_THAT(dirty.finish().conclusion.parts, testing::IsEmpty());
    EXPECT_EQ(dirty.session.record().trials.at(1).errors(), 0);
}

TEST(CachedSwitch, CountersThatStandStillClearNothing)
{
    CachedCase frozen({faultIn(Part::Cable)}, {.cache = std::chrono::hours(1)}, 3);
    EXPECT_EQ(frozen.finish().conclusion.kind, VerdictKind::Inconclusive);
}

TEST(CachedSwitch, CrcErrorsCountWhereTheSumOfErrorsLeavesThemOut)
{
    CachedCounters cached;
    std::uint64_t errors = 0;
    for (std::uint64_t poll = 1; poll <= 6; ++poll)
        if (const auto change = cached.add({.end = End::Far,
                                            .readings = {{"port_rcv_packets", {1000 * poll}},
                                                         {"rx_crc_errors", {poll < 5 ? 0 : 7}},
                                                         {"rx_all_errors", {0}}},
                                            .at = Instant() + Seconds(3 * poll)}))
            errors += change->interval.ends[End::Far].rises.of(counter::crcErrors);
    EXPECT_EQ(errors, 7);
}

TEST(CachedSwitch, AQuietNodeOnWatchSaysNothingOfErrorsAtTheSwitch)
{
    CachedCase lab({}, {}, 1);
    const auto after = [&](EndChange atNode, EndChange atSwitch) {
        CaseRecord record = lab.session.record();
        record.trials = {Trial{.number = 1}};
        Interval away{.state = PortState::Active, .length = std::chrono::hours(6)};
        away.ends[End::Near] = std::move(atNode);
        away.ends[End::Far] = std::move(atSwitch);
        record.trials[0].watch.away = {{away}};
        const Reasoning reasoning(record);
        return std::pair(reasoning.investigation().belief().chanceActive(),
                         reasoning.investigation().log().now().erredOnWatch());
    };
    const EndChange quiet{.read = true};
    EndChange erring = quiet;
    erring.rises.add(counter::crcErrors, 5000);
    const double unread = after({}, {}).first;
    EXPECT_DOUBLE_EQ(after(quiet, {}).first, unread);
    EXPECT_LT(after(quiet, quiet).first, unread);
    EXPECT_TRUE(after(erring, {}).second);
}

TEST(CutThrough, ErrorsThatTheSwitchPassesOnAreUpstream)
{
    for (const auto& [cache, rate] : {std::pair{2, 2.0}, {5, 400}, {30, 5}}) {
        CachedCase lab({}, {.cache = Seconds(cache), .innerCache = Seconds(1), .passedOn = rate}, cache);
        const Verdict& verdict = lab.finish();
        EXPECT_EQ(verdict.conclusion.kind, VerdictKind::NotHardware) << cache << verdict.headline;
        EXPECT_EQ(verdict.conclusion.cause, Cause::Upstream);
        EXPECT_EQ(lab.session.record().stepsUpToHandling, 0);
    }
}

TEST(CutThrough, TheLinksOwnErrorsAtTheNodeStillNameThePart)
{
    for (const double otherSendErrors : {0, 5000}) {
        CachedCase lab({faultIn(Part::Cable, End::Near)},
                       {.cache = Seconds(5), .otherSendErrors = otherSendErrors}, 4);
        EXPECT_THAT(lab.finish().conclusion.parts, ElementsAre(Part::Cable));
    }
}

TEST(CutThrough, AFaultAtTheSwitchIsNamedBesideThem)
{
    CachedCase lab({faultIn(Part::Cable)}, {.cache = Seconds(5), .passedOn = 20}, 5);
    EXPECT_THAT(lab.finish().conclusion.parts, ElementsAre(Part::Cable));
}

TEST(CutThrough, WithoutTheSwitchsCountTheAdapterIsNotNamedByElimination)
{
    CachedCase lab({}, {.cache = Seconds(5), .passedOn = 5, .tellsSendErrors = false, .spareAdapters = 0}, 7);
    EXPECT_EQ(lab.finish().conclusion.kind, VerdictKind::Inconclusive);
    EXPECT_THAT(contentOf(lab.dir / "case"), HasSubstr("Only CRC errors at the node remain"));

    CachedCase told({faultIn(Part::Nic, End::Near)}, {.cache = Seconds(5), .spareAdapters = 0}, 7);
    EXPECT_THAT(told.finish().conclusion.byElimination, ElementsAre(Part::Nic));
}

TEST(CutThrough, BothKindsInOneCounterNameNothing)
{
    CachedCase lab({faultIn(Part::Cable, End::Near)}, {.cache = Seconds(5), .passedOn = 20}, 6);
    EXPECT_EQ(lab.finish().conclusion.kind, VerdictKind::Inconclusive);
    EXPECT_THAT(contentOf(lab.dir / "case"), HasSubstr("can't be told apart"));
}

} // namespace
} // namespace lt::test
