#include "datacheck/mpi_check.h"
#include "report/report_text.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::function<bool(News&)> inEachSecond(std::function<void(LatencySummary&)> change)
{
    return [change = std::move(change)](News& item) {
        if (auto* measured = std::get_if<news::LatencyMeasured>(&item.what))
            change(measured->latency);
        return true;
    };
}

void corruptPayload(LatencySummary& second)
{
    second.corruptMessages = 1;
    second.firstDamage = Damage{17, 4096, 512, DamageShape::Shifted, 8};
}

bool spoilRunAcrossLink(News& item)
{
    if (auto* ran = std::get_if<news::ToolRan>(&item.what); ran && ran->id == mpi_run::acrossLink)
        ran->out = "linktriage-mpi-check wrong 1 77 0\n";
    return true;
}

const Verdict& verdictOf(PracticeCase& practice)
{
    practice.finish();
    return practice.record().verdict->value;
}

std::size_t mpiRunsOf(const PracticeCase& practice)
{
    const auto& tools = practice.record().tools;
    return std::count_if(tools.begin(), tools.end(),
                         [](const auto& tool) { return tool.value.id.starts_with("mpi"); });
}

TEST(WrongData, OnOneHostEndsTheCaseAtOnce)
{
    PracticeCase practice("software");
    EXPECT_THAT(verdictOf(practice).reasons, Contains(HasSubstr("index 1,024")));
    EXPECT_LT(practice.record().trials.back().seconds, 15);
    EXPECT_EQ(mpiRunsOf(practice), 2);
}

TEST(WrongData, TheCheckKeepsOffAFaultyLinkAndCanBeTurnedOff)
{
    PracticeCase faulty("bad-cable");
    faulty.finish();
    EXPECT_EQ(mpiRunsOf(faulty), 0);

    PracticeCase off("software");
    off.settings.mpiCheck = false;
    EXPECT_EQ(off.finish().kind, VerdictKind::NoFault);
    EXPECT_EQ(mpiRunsOf(off), 0);
}

TEST(WrongData, NoFaultWaitsForTheCheckWhichAReopenedCaseFinishes)
{
    PracticeCase practice("software");
    practice.settings.longestQuietSpell = {};
    practice.settings.faintestErrorsPerMinute = 60;
    practice.tamper = [](News& item) {
        const auto* ran = std::get_if<news::ToolRan>(&item.what);
        return !ran || ran->id != mpi_run::oneHost;
    };
    practice.open();
    practice.pass(60);
    EXPECT_THAT(practice.wizard->activity(), HasSubstr("MPI"));
    practice.tamper = nullptr;
    practice.open();
    EXPECT_EQ(practice.finish().cause, Cause::Software);
    EXPECT_EQ(mpiRunsOf(practice), 2);
}

TEST(WrongData, AcrossTheLinkIsSoftwareOnlyWithCleanPayloads)
{
    PracticeCase clean("healthy");
    clean.tamper = spoilRunAcrossLink;
    EXPECT_EQ(clean.finish().cause, Cause::Software);

    PracticeCase corrupt("healthy");
    corrupt.tamper = [](News& item) {
        return spoilRunAcrossLink(item) && inEachSecond(corruptPayload)(item);
    };
    EXPECT_THAT(verdictOf(corrupt).reasons, Contains(HasSubstr("index 77")));
    EXPECT_EQ(corrupt.conclusion().cause, Cause::Host);
}

TEST(WrongData, CorruptPayloadsNameNoPartAndHideNone)
{
    PracticeCase quiet("healthy");
    quiet.tamper = inEachSecond(corruptPayload);
    EXPECT_THAT(verdictOf(quiet).actions, Contains(HasSubstr("memory and PCIe")));
    EXPECT_EQ(quiet.conclusion().cause, Cause::Host);
    EXPECT_THAT(quiet.conclusion().parts, testing::IsEmpty());

    PracticeCase faulty("bad-cable");
    faulty.tamper = inEachSecond(corruptPayload);
    EXPECT_THAT(verdictOf(faulty).reasons, Contains(testing::StartsWith("Also seen: ")));
    EXPECT_EQ(faulty.conclusion().parts, std::vector{Part::Cable});
}

TEST(SlowMessages, SustainedStallsAreTheHostsAndComeWithAdvice)
{
    PracticeCase practice("host-stalls");
    const Verdict& verdict = verdictOf(practice);
    EXPECT_THAT(verdict.reasons,
                Contains(HasSubstr("stalls on node02, about every 100 ms; the link is not the cause")));
    EXPECT_THAT(verdict.actions, Contains(HasSubstr("what else runs on node02")));
    EXPECT_THAT(verdict.actions, testing::Not(Contains(HasSubstr("node01"))));
}

TEST(SlowMessages, TheOddStallDoesNotClearTheLinkInAnRmaRequest)
{
    PracticeCase practice("narrow-link");
    ASSERT_EQ(practice.finish().parts, std::vector{Part::Cable});
    EXPECT_THAT(reportText(reportOf(practice.record())),
                testing::AllOf(HasSubstr("stall"), testing::Not(HasSubstr("not the cause"))));
}

TEST(SlowMessages, AnythingLessIsOnlyAReason)
{
    const std::map<std::string, std::function<void(LatencySummary&)>> milder{
        {"a slow transport", [](LatencySummary& second) { second.median = Milliseconds(2); }},
        {"under the highest threshold",
         [](LatencySummary& second) { second.over.back().threshold = Seconds(1); }},
        {"among much loss",
         [](LatencySummary& second) { second.attribution.outliers[OutlierCause::PathLoss] = 30; }},
        {"every other second", [odd = false](LatencySummary& second) mutable {
             if ((odd = !odd))
                 second.outliers.clear();
         }}};
    for (const auto& [name, change] : milder) {
        PracticeCase practice("host-stalls");
        practice.settings.longestQuietSpell = {};
        practice.settings.faintestErrorsPerMinute = 5;
        practice.tamper = inEachSecond(change);
        EXPECT_THAT(verdictOf(practice).reasons, Contains(HasSubstr(" outliers were "))) << name;
        EXPECT_EQ(practice.conclusion().kind, VerdictKind::NoFault) << name;
        EXPECT_GT(practice.record().trials.back().seconds, 30) << name;
    }
}

} // namespace
} // namespace lt::test
