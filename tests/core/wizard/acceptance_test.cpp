#include "records/case_summary.h"
#include "report/report_text.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

/// A finished case, whose switch's symbol error counter the test can set.
struct AcceptanceCase : PracticeCase {
    explicit AcceptanceCase(std::string_view scenario) : PracticeCase(scenario)
    {
        settings.longestQuietSpell = Seconds(0);
        settings.faintestErrorsPerMinute = 20;
        tamper = [this](News& news) {
            if (auto* read = as<Observation>(news); read && read->end == End::Far && farErrors)
                read->readings["symbol_error"] = *farErrors;
            return true;
        };
    }

    std::optional<Reading> farErrors;

    const Trial& soak(const std::function<void()>& midway = [] {})
    {
        wizard->startAcceptance(Seconds(150));
        pass(30);
        midway();
        nextStep();
        return record().trials.back();
    }

    std::string report() const { return reportText(reportOf(readCase(dir / "case").value())); }
};

TEST(Acceptance, ACleanSoakStatesItsErrorRateAndKeepsTheVerdict)
{
    AcceptanceCase practice("bad-cable");
    const Conclusion issued = practice.finish();
    const Trial& soak = practice.soak();
    EXPECT_EQ(soak.end->outcome, Outcome::Clean);
    EXPECT_THAT(soak.end->note, HasSubstr("below 1.0e-13"));
    EXPECT_EQ(practice.conclusion(), issued);
}

TEST(Acceptance, OneBurstFailsItAndWithdrawsTheVerdictEverywhere)
{
    for (const char* scenario : {"healthy", "bad-cable"}) {
        for (const std::uint64_t count : {5'000, 65'535}) {
            AcceptanceCase practice(scenario);
            practice.finish();
            const std::string headline = practice.record().verdict->value.headline;
            EXPECT_EQ(practice.soak([&] { practice.farErrors = {count, 16}; }).end->outcome, Outcome::Faulty);
            EXPECT_EQ(practice.conclusion().kind, VerdictKind::Inconclusive);
            EXPECT_EQ(records::summarise(practice.dir / "case").verdict, VerdictKind::Inconclusive);
            EXPECT_THAT(practice.report(), HasSubstr("the earlier verdict is withdrawn"));
            EXPECT_THAT(practice.report(),
                        testing::AllOf(Not(HasSubstr(headline)), Not(HasSubstr("RMA request"))));
        }
    }
}

TEST(Acceptance, AFailureWithTheBadPartStillFittedKeepsTheVerdict)
{
    AcceptanceCase practice("no-spare-adapter");
    const Conclusion issued = practice.finish();
    EXPECT_EQ(practice.soak().end->outcome, Outcome::Faulty);
    EXPECT_EQ(practice.conclusion(), issued);
}

TEST(Acceptance, UnmeasuredTimeIsNeverClean)
{
    AcceptanceCase blind("healthy");
    blind.finish();
    EXPECT_EQ(blind.soak([&] { blind.farErrors = Reading(); }).end->outcome, Outcome::Unusable);

    AcceptanceCase interrupted("healthy");
    interrupted.finish();
    const Trial& soak = interrupted.soak([&] {
        interrupted.farErrors = Reading();
        interrupted.pass(40);
        interrupted.farErrors.reset();
    });
    EXPECT_EQ(soak.end->outcome, Outcome::Clean);
    EXPECT_GE(soak.ends[End::Far].secondsComplete, 150);
}

TEST(Acceptance, NamesThePortAndTheCableThatAreReallyFitted)
{
    AcceptanceCase practice("healthy");
    practice.finish();
    practice.link().moveTo(6);
    practice.link().fit({Part::Cable, 1});
    practice.link().plug();
    EXPECT_NE(practice.soak().start.setup[Part::Cable], 0);
    EXPECT_TRUE(practice.noticed("wrong-port") && practice.noticed("other-part"));
    EXPECT_THAT(practice.report(), HasSubstr("and leaf1 port 6, at"));
}

TEST(Acceptance, OnAnotherSwitchProvesNothing)
{
    AcceptanceCase practice("healthy");
    practice.finish();
    practice.tamper = [](News& news) {
        if (auto* seen = as<news::LinkSeen>(news))
            seen->link.farEnd = {.node = "leaf2", .port = 5, .isSwitch = true, .guid = "0x02"};
        return true;
    };
    EXPECT_EQ(practice.soak().end->outcome, Outcome::Unusable);
    EXPECT_TRUE(practice.noticed("wrong-switch"));
    EXPECT_THAT(practice.report(), HasSubstr("and leaf2 port 5, at"));
    EXPECT_THAT(practice.report(), Not(HasSubstr("as at the start")));
}

TEST(Baseline, OneLargeBurstIsNotAHealthyLink)
{
    AcceptanceCase practice("healthy");
    practice.passUntil(
        [&] { return practice.record().openTrial() && practice.record().openTrial()->seconds > 3; });
    practice.farErrors = {5'000, 16};
    EXPECT_EQ(practice.finish().kind == VerdictKind::NoFault, false);
    EXPECT_EQ(practice.record().trials.front().end->outcome, Outcome::Faulty);
}

TEST(Acceptance, CorrectedBitsOverTheLimitAreAFaultToTheVerdictTheSoakAndTheReport)
{
    AcceptanceCase practice("corrected-errors");
    practice.settings.limits.errorRates = {{.bitErrorRate = 1e-15, .correctedBitErrorRate = 1e-12}};
    practice.finish();
    const std::string named = " of the bits at node02, over the limit of 1.0e-12";
    EXPECT_THAT(practice.record().verdict->value.reasons, testing::Contains(HasSubstr(named)));
    const Trial& soak = practice.soak();
    EXPECT_EQ(soak.end->outcome, Outcome::Faulty);
    EXPECT_THAT(soak.end->note, HasSubstr(named));
    EXPECT_NEAR(reportOf(practice.record()).trials.back().overCorrectedRate[End::Near].value(), 1e-7, 5e-9);
}

TEST(Acceptance, ErrorsWhileContactWasLostFailIt)
{
    AcceptanceCase practice("healthy");
    practice.finish();
    const Trial& soak = practice.soak([&] {
        const auto inContact = std::exchange(practice.tamper, [](News&) { return false; });
        practice.pass(40);
        practice.farErrors = {300, 64};
        practice.tamper = inContact;
    });
    EXPECT_EQ(soak.end->outcome, Outcome::Faulty);
    EXPECT_EQ(soak.errors(), 300);
}

} // namespace
} // namespace lt::test
