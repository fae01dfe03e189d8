#include "report/report_text.h"
#include "support/practice_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

/// The practice link as Ethernet whose switch can't be read, with a person who reads its counter.
struct TypedCase : PracticeCase {
    explicit TypedCase(std::string_view scenario) : PracticeCase(scenario)
    {
        settings.healthyErrorsPerHour = 0.5;
        tamper = [](News& news) {
            if (auto* described = std::get_if<news::LinkDescribed>(&news.what)) {
                described->description.fabric = Fabric::Ethernet;
                described->description.switchPorts.clear();
            }
            return hideFarEnd(news);
        };
    }

    std::string count() const { return std::to_string(*link().counters(End::Far).at("symbol_error").value); }

    const Conclusion& finishTyping(const std::function<std::string()>& type)
    {
        while (const auto step = nextStep()) {
            if (step->kind == StepKind::Enter)
                wizard->enter(step->id == "free-port" ? "swp5" : (pass(4), type()));
            else
                obey(*step);
        }
        return conclusion();
    }
};

TEST(TypedReadings, TraceAFaultThatOnlyTheSwitchSees)
{
    TypedCase practice("bad-port");
    EXPECT_THAT(practice.finishTyping([&] { return practice.count(); }).parts, ElementsAre(Part::SwitchPort));
    EXPECT_THAT(reportText(reportOf(practice.record())),
                AllOf(HasSubstr("to port swp5"), HasSubstr("count was typed")));
}

TEST(TypedReadings, ClearAHealthyLinkAlsoWhenPasted)
{
    TypedCase practice("healthy");
    EXPECT_EQ(practice.finishTyping([] { return "NIC statistics:\n     rx_crc_errors_phy: 1204\n"; }).kind,
              VerdictKind::NoFault);
    EXPECT_LE(practice.record().steps.size(), 6);
}

TEST(TypedReadings, NonsenseOrSilenceLeavesTheDirectionUnmeasured)
{
    for (const char* text : {"lots", "1,5", ""}) {
        TypedCase practice("bad-port");
        practice.settings.longestQuietSpell = Seconds(0);
        EXPECT_EQ(practice.finishTyping([=] { return text; }).kind, VerdictKind::Inconclusive) << text;
    }
}

TEST(TypedReadings, StoppingDoesNotTakeUnreadTimeForQuiet)
{
    TypedCase practice("bad-port");
    practice.settings.longestQuietSpell = Seconds(0);
    practice.settings.faintestErrorsPerMinute = 60;
    practice.nextStep();
    practice.wizard->enter(practice.count());
    practice.nextStep();
    practice.wizard->stop();
    EXPECT_EQ(practice.conclusion().kind, VerdictKind::Inconclusive);
}

} // namespace
} // namespace lt::test
