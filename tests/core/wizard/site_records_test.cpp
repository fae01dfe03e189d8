#include "casefile/event_codec.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// A case on the practice rack, taken for real, at a site where an earlier case condemned a cable and a
/// port of the same switch.
struct CaseWithHistory : PracticeCase {
    CaseWithHistory(std::string_view scenario, const std::string& cable, int port) : PracticeCase(scenario)
    {
        PracticeCase earlier(scenario);
        earlier.open();
        LinkDescription link = *earlier.record().original;
        link.link.farEnd->port = port;
        std::string lines;
        for (const auto& what : std::vector<EventKind>{
                 event::Opened{.id = "K7-042"}, event::LinkDescribed{link},
                 event::Concluded{{{VerdictKind::Faulty, {Part::Cable, Part::SwitchPort}}}},
                 event::PaperworkSet{{{"cable_serial", cable}}}})
            lines += encodeEvent({steadyNow(), what}) + '\n';
        dir.write("earlier.ltcase", lines);
        const auto history = std::make_shared<records::CaseIndex>(std::vector{dir.path()});
        history->finish();
        site = {std::make_shared<records::Inventory>(
                    records::loadInventory(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv").value()),
                history};
    }
};

TEST(SiteRecords, ACondemnedSpareIsNamedBeforeItIsFittedAndNotTestedUnasked)
{
    CaseWithHistory practice("bad-cable", "SIM-C5521-2", 11);
    const Step swap = practice.obeyUntil(Part::Cable);
    EXPECT_THAT(swap.reason, HasSubstr("Don't take SIM-C5521-2 (case K7-042)"));
    practice.obey(swap);
    EXPECT_EQ(practice.nextStep()->id, "condemned-spare");
    practice.wizard->answer(false);
    EXPECT_THAT(practice.finish().parts, ElementsAre(Part::Cable));
    for (const Trial& trial : practice.record().trials)
        EXPECT_TRUE(trial.start.setup[Part::Cable] != 1 || trial.seconds == 0);
    EXPECT_EQ(practice.record().fitted[Part::Cable], 2);
}

TEST(SiteRecords, ACondemnedPortIsPassedOverAndTheStepSaysWhereToGo)
{
    const int nearest = PracticeCase("bad-port").obeyUntil(Part::SwitchPort).port.value();
    CaseWithHistory practice("bad-port", "SIM-C5520-1", nearest);
    const Step move = practice.obeyUntil(Part::SwitchPort);
    EXPECT_NE(move.port.value(), nearest);
    std::string findings;
    for (const auto& each : practice.record().findings)
        findings += each.value.text + '\n';
    EXPECT_THAT(findings, HasSubstr("Beware of leaf1 port " + std::to_string(nearest) + ": case K7-042"));
    EXPECT_THAT(findings, HasSubstr("Beware of the original cable: case K7-042"));
    EXPECT_EQ(practice.record().flagged.size(), 2);
    EXPECT_THAT(whereText(practice.record(), move),
                HasSubstr("leaf1 is in rack R12, U42; the original port is labelled 2"));
    EXPECT_EQ(whereText(readCase(practice.dir / "case").value(), {.kind = StepKind::Reseat}),
              whereText(practice.record(), {.kind = StepKind::Reseat}));
}

/// A second case, taken for real, in the folder of `first`'s file.
void startBeside(PracticeCase& second, const PracticeCase& first)
{
    second.dir.write("first.ltcase", contentOf(first.dir / "case"));
    const auto history = std::make_shared<records::CaseIndex>(std::vector{second.dir.path()});
    history->finish();
    second.site = {nullptr, history};
    second.nextStep();
}

TEST(SiteRecords, AnAdapterWithoutASerialIsKnownAgainByItsGuid)
{
    const auto withoutSerials = [](News& news) {
        if (auto* described = as<news::LinkDescribed>(news))
            described->description.nearEnd.identity = {};
        if (auto* ran = as<news::ToolRan>(news); ran && ran->id == "parts")
            ran->out.clear();
        return true;
    };
    PracticeCase first("no-spare-adapter");
    PracticeCase second("no-spare-adapter");
    first.site.emplace();
    first.tamper = second.tamper = withoutSerials;
    ASSERT_THAT(first.finish().parts, ElementsAre(Part::Nic));
    startBeside(second, first);
    EXPECT_THAT(second.record().findings.at(0).value.text,
                HasSubstr("Beware of the original adapter: case " + first.record().opening.id));
    EXPECT_FALSE(second.noticed("other-case-open"));
}

TEST(SiteRecords, ASecondCaseOnALinkNamesTheOpenOne)
{
    PracticeCase first("bad-cable");
    PracticeCase second("bad-cable");
    first.site.emplace();
    first.nextStep();
    startBeside(second, first);
    EXPECT_THAT(
        second.record().findings.at(0).value.text,
        HasSubstr("Case " + first.record().opening.id + " is open on this link too, in first.ltcase"));
}

} // namespace
} // namespace lt::test
