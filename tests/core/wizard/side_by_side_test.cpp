// Cases on one switch of the practice rack, taken for real, that share a board as those of a window do.

#include "support/practice_case.h"
#include "wizard/stock.h"

#include <gmock/gmock.h>

#include <fstream>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// The practice rack's link, shown as that of the node on another port of its switch.
struct SeatedCase : PracticeCase {
    SeatedCase(std::string_view scenario, int homePort, const std::shared_ptr<ClaimBoard>& board)
        : PracticeCase(scenario), home(homePort), node("node0" + std::to_string(homePort))
    {
        site = {.board = board};
        tamper = [this](News& news) {
            if (auto* described = as<news::LinkDescribed>(news)) {
                LinkDescription& link = described->description;
                link.nearEnd.node = node;
                link.nearEnd.guid[8] = static_cast<char>('0' + home);
                reseat(link.link);
                reseat(link.switchPorts);
            }
            if (auto* seen = as<news::LinkSeen>(news))
                reseat(seen->link);
            if (auto* seen = as<news::SwitchSeen>(news))
                reseat(seen->ports);
            return true;
        };
    }

    int home;
    std::string node;
    std::string peer = "node01";
    int lastFreePort = 10;
    std::set<int> seenDown; ///< Other links of the switch, like the next.
    std::optional<int> seenUp;

    int mirrored(int port) const { return port == 2 ? home : port == home ? 2 : port; }

    void reseat(LinkState& link) const
    {
        if (link.farEnd)
            link.farEnd->port = mirrored(link.farEnd->port);
    }

    void reseat(std::vector<SwitchPort>& ports) const
    {
        for (SwitchPort& port : ports) {
            port.number = mirrored(port.number);
            if (port.leadsToHost && port.number <= 4)
                port.neighbour = "node0" + std::to_string(port.number);
            port.free = port.free && port.number <= lastFreePort;
            if (port.number == seenUp)
                port.rate = ports.front().rate;
            if (seenDown.contains(port.number))
                port = {.number = port.number, .free = true};
        }
        std::ranges::sort(ports, {}, &SwitchPort::number);
    }

    void start()
    {
        wizard = std::make_unique<CaseSession>(CaseFile::open(dir / "case").value(), false);
        wizard->consult(*site);
        wizard->allowLeaving();
        tampered = std::make_shared<TamperedRack>(session.rack(), tamper);
        wizard->connect(tampered);
        event::Opened opening = session.opening(settings);
        opening.practice.reset();
        opening.target = {.host = node, .peer = peer};
        opening.kit = kit.value_or(opening.kit);
        wizard->beginOnOnlyPort(opening);
    }

    void obeyHere(Step step)
    {
        if (step.port)
            step.port = mirrored(*step.port);
        obey(step);
    }

    /// Obeys until the case ends, waits for another, or asks a step that is wanted.
    std::optional<Step> work(const std::function<bool(const Step&)>& wanted = {})
    {
        if (!wizard)
            start();
        for (pass(1);; obeyHere(*record().pendingStep())) {
            passUntil(
                [this] { return record().pendingStep() || record().verdict || wizard->waitsForOtherCase(); });
            if (!record().pendingStep())
                return std::nullopt;
            if (wanted && wanted(*record().pendingStep()))
                return *record().pendingStep();
        }
    }

    std::optional<Step> workUntil(Part part)
    {
        return work([part](const Step& step) { return step.unit && step.unit->part == part; });
    }

    Step workUntilPull()
    {
        return work([](const Step& step) { return step.physical(); }).value();
    }

    /// Up to the first seconds of the trial after the first pull.
    void workUntilSoak()
    {
        obeyHere(workUntilPull());
        passUntil([this] { return record().openTrial() != nullptr; });
    }
};

class SideBySide : public testing::Test {
protected:
    void shareCables(int count) const
    {
        ShiftKit kit;
        kit.spares[Part::Cable] = count;
        board->setKit(kit);
    }

    std::shared_ptr<ClaimBoard> board = std::make_shared<ClaimBoard>();
};

TEST_F(SideBySide, APortThatWasLeftForATrialIsNotOffered)
{
    SeatedCase first("bad-port", 2, board);
    SeatedCase second("bad-port", 3, board);
    const Step move = first.workUntil(Part::SwitchPort).value();
    first.obeyHere(move);
    first.passUntil([&] { return first.record().openTrial() != nullptr; });
    second.seenDown = {2};
    EXPECT_THAT(second.workUntil(Part::SwitchPort).value().port.value(),
                testing::AllOf(testing::Ne(2), testing::Ne(move.port.value())));
}

TEST_F(SideBySide, TheLastPortIsWaitedForAndComesBack)
{
    SeatedCase first("bad-nic", 2, board);
    SeatedCase second("bad-port", 3, board);
    first.lastFreePort = second.lastFreePort = 5;
    first.workUntilPull();
    ASSERT_TRUE(first.wizard->correct(correction::OwnStep{{Unit{Part::SwitchPort, 1}}}));
    ASSERT_EQ(first.workUntil(Part::SwitchPort).value().port, 5);
    EXPECT_FALSE(second.workUntil(Part::SwitchPort));
    EXPECT_EQ(second.wizard->activity(), "Waiting for a free port: another case is using leaf1 port 5");

    first.work();
    EXPECT_EQ(second.workUntil(Part::SwitchPort).value().port, 5);
    second.work();
    EXPECT_THAT(second.conclusion().parts, ElementsAre(Part::SwitchPort));
}

TEST_F(SideBySide, WithNoPortLeftAHealthyNeighbourIsBorrowedAndNoSuspect)
{
    SeatedCase first("bad-port", 3, board);
    SeatedCase second("bad-port", 2, board);
    first.lastFreePort = second.lastFreePort = 5;
    first.work();
    ASSERT_EQ(first.record().link().farEnd.value().port, 5);
    const Step move = second.workUntil(Part::SwitchPort).value();
    EXPECT_TRUE(second.noticed("no-free-port"));
    EXPECT_EQ(move.neighbour, "node04");
    EXPECT_EQ(stockOf(readCase(second.dir / "case").value()).neighbour.value().number, 4);
}

TEST_F(SideBySide, TheLastSpareIsWaitedForAndOneThatStaysFittedIsGone)
{
    shareCables(1);
    SeatedCase first("bad-cable", 2, board);
    SeatedCase second("bad-cable", 3, board);
    ASSERT_TRUE(first.workUntil(Part::Cable));
    EXPECT_EQ(board->sparesLeft(Part::Cable), 0);
    EXPECT_FALSE(second.workUntil(Part::Cable));
    EXPECT_THAT(second.wizard->activity(),
                HasSubstr("Waiting for a spare cable: case " + first.record().opening.id));

    first.work();
    EXPECT_THAT(first.conclusion().parts, ElementsAre(Part::Cable));
    EXPECT_EQ(second.workUntil(Part::Cable).value().neighbour, "node04");
    EXPECT_TRUE(second.noticed("no-spare-left"));
}

TEST_F(SideBySide, AGoodSpareGoesBackIntoTheKitAndABadOneDoesNot)
{
    shareCables(3);
    SeatedCase first("bad-port", 2, board);
    first.workUntilPull();
    ASSERT_TRUE(first.wizard->correct(correction::OwnStep{{Unit{Part::Cable, 1}}}));
    first.workUntil(Part::Cable);
    EXPECT_EQ(board->sparesLeft(Part::Cable), 2);
    first.work();
    EXPECT_EQ(board->sparesLeft(Part::Cable), 3);

    SeatedCase second("bad-spare", 3, board);
    second.work();
    ASSERT_THAT(second.conclusion().badSpares, ElementsAre(Unit{Part::Cable, 1}));
    EXPECT_EQ(board->sparesLeft(Part::Cable), 1);

    ShiftKit refilled = board->kit();
    refilled.countedAt = std::max(first.record().lastAt, second.record().lastAt);
    board->setKit(refilled);
    EXPECT_EQ(board->sparesLeft(Part::Cable), 3);
}

TEST_F(SideBySide, TwoCasesThatEachWantTheOthersSpareBothEnd)
{
    shareCables(2);
    SeatedCase first("bad-spare", 2, board);
    SeatedCase second("bad-spare", 3, board);
    ASSERT_TRUE(first.workUntil(Part::Cable));
    ASSERT_TRUE(second.workUntil(Part::Cable));
    for (int round = 0; round < 5; ++round) {
        first.work();
        second.work();
    }
    for (const SeatedCase* each : {&first, &second}) {
        ASSERT_TRUE(each->record().verdict) << each->wizard->activity();
        EXPECT_THAT(each->conclusion().parts, testing::Each(Part::Cable));
    }
}

TEST_F(SideBySide, TheCableOfACaseThatAskedForNothingRaisesTheAlarmAndIsNoEvidence)
{
    SeatedCase victim("dirty-connector", 3, board);
    SeatedCase asking("bad-cable", 2, board);
    victim.workUntilSoak();
    asking.workUntilPull();
    asking.pass(1);
    const auto steps = victim.record().steps.size();

    victim.link().pull();
    asking.seenDown = {3};
    victim.pass(600);
    asking.pass(1);
    EXPECT_TRUE(asking.noticed("wrong-cable"));
    EXPECT_TRUE(victim.noticed("maybe-pulled"));
    EXPECT_EQ(victim.record().trials.back().end.value().outcome, Outcome::Unusable);
    EXPECT_TRUE(victim.wizard->waitsForOtherCase());

    victim.link().plug();
    victim.pass(10);
    victim.work();
    EXPECT_EQ(victim.record().steps.size(), steps);
    EXPECT_EQ(victim.conclusion().kind, VerdictKind::Cleared);
}

TEST_F(SideBySide, ALinkIsGuardedAgainAfterItsStepAndOnItsNewPort)
{
    SeatedCase moved("bad-port", 3, board);
    SeatedCase asking("bad-cable", 2, board);
    const Step move = moved.workUntil(Part::SwitchPort).value();
    asking.workUntilPull();
    asking.seenDown = {3};
    asking.pass(2);
    moved.obeyHere(move);
    moved.passUntil([&] { return moved.record().openTrial() != nullptr; });
    asking.seenUp = move.port;
    asking.pass(2);
    EXPECT_FALSE(asking.noticed("wrong-cable"));

    asking.seenUp.reset();
    asking.pass(2);
    ASSERT_EQ(asking.record().otherLinks.size(), 1);
    EXPECT_EQ(asking.record().otherLinks[0].value.port.port, move.port);
}

TEST_F(SideBySide, AnAdapterSwapWaitsForTheNodesOtherCaseAndThenHoldsItUp)
{
    SeatedCase swapping("bad-nic", 2, board);
    SeatedCase sibling("dirty-connector", 3, board);
    sibling.node = swapping.node;
    sibling.workUntilSoak();
    EXPECT_FALSE(swapping.workUntil(Part::Nic));
    EXPECT_THAT(swapping.wizard->activity(), HasSubstr("which the next step would disturb"));

    sibling.work();
    const Step swap = swapping.workUntil(Part::Nic).value();
    sibling.wizard->startAcceptance(Seconds(60));
    sibling.pass(30);
    EXPECT_FALSE(sibling.record().openTrial());
    const Claims claims = board->claimsBesides(ClaimBoard::claimFileOf(sibling.dir / "case"));
    EXPECT_TRUE(explainsDrop(claims, {{"node02", "eth1"}}));
    EXPECT_FALSE(explainsDrop(claims, {{"node03", "eth1"}}));

    swapping.obeyHere(swap);
    swapping.passUntil([&] { return swapping.record().openTrial() != nullptr; });
    sibling.pass(30);
    EXPECT_TRUE(sibling.record().openTrial());
}

TEST_F(SideBySide, APeerThatIsASuspectIsNamedAndNoTrialRunsWhileItIsHandled)
{
    SeatedCase peer("bad-cable", 3, board);
    SeatedCase other("bad-cable", 2, board);
    other.peer = peer.node;
    peer.workUntilPull();
    EXPECT_FALSE(other.work());
    EXPECT_THAT(other.wizard->activity(), HasSubstr("until the step of case " + peer.record().opening.id));
    EXPECT_TRUE(other.record().trials.empty());

    peer.workUntilSoak();
    other.workUntilPull();
    EXPECT_TRUE(other.noticed("peer-suspect"));
}

TEST_F(SideBySide, DropsOnWatchThatAnotherCaseCausedAreNoEvidence)
{
    SeatedCase left("nightly-drops", 3, board);
    left.start();
    left.wizard->takeTicket(left.session.ticket());
    left.obeyHere(left.work([](const Step& step) { return step.kind == StepKind::Leave; }).value());
    left.passUntil([&] { return left.wizard->stage() == Stage::OnWatch; });

    SeatedCase asking("bad-cable", 2, board);
    asking.session.rack()->skipTo(left.record().lastAt);
    asking.seenUp = left.record().link().farEnd.value().port;
    asking.workUntilPull();
    asking.pass(2);
    asking.seenDown = {asking.seenUp.value()};
    asking.pass(2);
    ASSERT_TRUE(asking.noticed("wrong-cable"));
    left.link().pull();
    left.link().plug();
    left.session.rack()->advance(Seconds(120));

    // The practice rack lists its ports only once.
    left.tamper = [&left, plain = left.tamper, listed = false](News& news) mutable {
        if (!std::exchange(listed, true))
            news.what = news::PortsFound{.ports = {{left.record().current->nearEnd}}};
        return plain(news);
    };
    left.wizard->connect(left.tampered);
    const auto watch = left.record().trials.size() - 1;
    left.passUntil([&] { return !left.record().trials[watch].watch.away.empty(); });
    const TimeAway& away = left.record().trials[watch].watch.away.front();
    EXPECT_EQ(away.drops, 0);
    EXPECT_THAT(away.doubt, HasSubstr("during a step of case " + asking.record().opening.id));
}

TEST_F(SideBySide, ABorrowedLinkIsExcusedButNotByACaseThatWasLeftLongAgo)
{
    SeatedCase asking("bad-cable", 2, board);
    asking.workUntilPull();
    CaseRecord record = asking.record();
    Step borrowing = *record.pendingStep();
    borrowing.neighbour = "node04";
    record.steps.back().step = borrowing;
    CaseClaim claim = claimOf(record);
    claim.recent = true;
    const auto excused = [&](int port) {
        return explainsDrop({std::make_shared<CaseClaim>(claim)},
                            {{.node = "leaf1", .port = port, .isSwitch = true}});
    };
    EXPECT_TRUE(excused(4));
    EXPECT_FALSE(excused(3));
    claim.recent = false;
    EXPECT_FALSE(excused(4));
}

TEST_F(SideBySide, NothingIsDecidedWhileAnotherProgramHasTheTurn)
{
    SeatedCase only("bad-cable", 2, board);
    only.start();
    ClaimBoard otherProgram;
    otherProgram.lookIn(only.dir.path());
    auto turn = otherProgram.lock();
    ASSERT_TRUE(turn);
    only.pass(60);
    EXPECT_TRUE(only.record().trials.empty());
    EXPECT_THAT(only.wizard->activity(), HasSubstr("another LinkTriage"));
    turn.reset();
    EXPECT_TRUE(only.workUntil(Part::Cable));
}

TEST_F(SideBySide, AClaimEndsWithItsCaseFileAndADamagedOneIsPassedOver)
{
    SeatedCase first("bad-port", 2, board);
    const auto port = first.workUntil(Part::SwitchPort).value().port;
    first.wizard.reset();
    std::filesystem::rename(first.dir / "case", first.dir / "damaged");
    std::ofstream(ClaimBoard::claimFileOf(first.dir / "damaged")) << R"({"case":[)";
    SeatedCase second("bad-port", 3, board);
    EXPECT_EQ(second.workUntil(Part::SwitchPort).value().port, port);
    EXPECT_FALSE(exists(ClaimBoard::claimFileOf(first.dir / "case")));
}

TEST_F(SideBySide, ACaseThatCannotWriteItsClaimSaysSoAndGoesOn)
{
    SeatedCase only("bad-cable", 2, board);
    only.dir.write(".linktriage-claims", "a file in the folder's place");
    only.work();
    EXPECT_TRUE(only.noticed("cannot-claim"));
    EXPECT_THAT(only.conclusion().parts, ElementsAre(Part::Cable));
}

} // namespace
} // namespace lt::test
