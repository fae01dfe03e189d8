#include "lab_case.h"
#include "stand_in_case.h"
#include "support/scripted_technician.h"
#include "support/signal_technician.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// Returns the hours of the watch, or 0 at the verdict.
int goOnUntilLeft(const auto& lab, std::vector<std::string> more,
                  const std::function<void(const Step&)>& perform)
{
    more.insert(more.end(), {"--can-leave", "--reported-drops", "6", "--reported-hours", "12"});
    CliSession session(lab.arguments(more));
    for (;;) {
        const json::Value line = session.next();
        if (line.contains("do")) {
            perform(CliSession::stepIn(line));
            session.process().writeLine(R"({"done":true})");
        }
        if (line.value("do", "leave") != "leave")
            continue;
        if (session.process().wait() != 0)
            throw std::runtime_error(session.process().errors());
        return line.value("hours", 0);
    }
}

json::Value recheck(const auto& lab)
{
    return json::parse(
        outputOf(run({cli, "recheck", lab.dir / "case", "-F", lab.lab.sshConfig(), "--json"})))["cases"][0];
}

struct SignalLab : IbsimLab {
    SignalLab() : IbsimLab(WithSignal()) {}
};

struct SignalCase : LabCase<SignalLab> {
    explicit SignalCase(SignalTechnician::RawRate rawRate, int drops = 0)
        : LabCase("node02", quickSettings), technician(lab, std::move(rawRate), drops)
    {
    }

    SignalTechnician technician;

    json::Value finish(std::vector<std::string> more = {})
    {
        return LabCase::finish(std::move(more), [this](const Step& step) { technician.perform(step); });
    }

    int goOnUntilLeft()
    {
        return test::goOnUntilLeft(*this, {}, [this](const Step& step) { technician.perform(step); });
    }

    /// Makes the case that much older, which is the same as waiting.
    void letPass(std::chrono::hours time) const
    {
        const std::string before = contentOf(dir / "case");
        const std::regex instant(R"re(("(?:at|from|taken_at|until)":)(\d{13}))re");
        std::string after;
        auto rest = before.cbegin();
        for (std::smatch found; std::regex_search(rest, before.cend(), found, instant);
             rest = found[0].second)
            after += found.prefix().str() + found[1].str() +
                     std::to_string(std::stoll(found[2]) - Milliseconds(time).count());
        dir.write("case", after.append(rest, before.cend()));
    }

    json::Value recheck() const { return test::recheck(*this); }
};

TEST(HiddenFault, ACableThatShowsOnlyInTheSwitchsFecCounters)
{
    SignalCase lab([](const lt::Setup& fitted, int) { return fitted[Part::Cable] == 0 ? 1e-4 : 1e-9; });
    EXPECT_EQ(lab.finish({"--peer", "node01", "--ticket", "T-77"})["parts"], json::Value({"cable"}))
        << lab.progress;
    EXPECT_EQ(lab.technician.fitted(), (lt::Setup{{1, 0, 0}}));
    EXPECT_THAT(pdfTextOf(lab.dir / "case"),
                AllOf(HasSubstr("The cable is faulty"), HasSubstr("LAB-CABLE0"), HasSubstr("LAB-SWITCH1"),
                      HasSubstr("T-77"), HasSubstr("10 times OVER")));
    EXPECT_THAT(lab.lab.signalLog(), AllOf(HasSubstr("read"), Not(HasSubstr("WRITE"))));
}

TEST(HiddenFault, WithoutTheProbeMlxlinkGivesTheMargin)
{
    // At the switch its count follows the clock, at 1e7 a second of the lab's 200 Gb/s.
    LabCase<IbsimLab> lab("node02",
                          R"({"settle_seconds":1,"longest_quiet_spell_seconds":10,"mpi_check":false})");
    writeScript(lab.lab.dir() / "node02/home/bin/mlxlink",
                R"(case $2 in lid-*) count=$(date +%s%7N) ;; *) count=7 ;; esac
printf 'Physical Counters and BER Info\n------------------------------\nRaw Physical Errors Per Lane : 0,%s\n' "$count")");
    CliSession session(lab.arguments({"--no-probe"}));
    json::Value step;
    while ((step = session.next()).value("do", "") == "confirm")
        session.process().writeLine(R"({"done":true})");
    EXPECT_THAT(step.value("reason", ""),
                testing::ContainsRegex("raw bit error rate of [456].*e-5 at leaf1, over the limit"))
        << step;
}

TEST(HiddenFault, AHealthyLinkWhoseRateJumpsBetweenLinkUpsReturnsNothing)
{
    // It starts just over the limit, so that it is handled at all.
    SignalCase lab([](const lt::Setup&, int linkUp) { return linkUp % 2 == 0 ? 1.2e-5 : 1.2e-7; });
    const json::Value verdict = lab.finish();
    EXPECT_THAT(lab.progress, HasSubstr("reseat"));
    EXPECT_EQ(verdict["parts"], json::Value::array()) << lab.progress;
    EXPECT_EQ(lab.technician.fitted(), lt::Setup());
}

TEST(HiddenFault, AQuietLinkWithSixDropsGoesOnWatchAndRechecksCarryItToAVerdict)
{
    SignalCase lab([](const lt::Setup&, int) { return 1e-9; }, 6);
    int hours = lab.goOnUntilLeft();
    ASSERT_GE(hours, 12);
    EXPECT_EQ(lab.technician.fitted()[Part::Cable], 1) << "the likeliest cure";
    EXPECT_EQ(
        lab.lab.run("node02", "pgrep -f '[l]inktriage-probe.*" + lab.lab.dir().filename().string() + "'").out,
        "");

    lab.letPass(std::chrono::hours(3));
    json::Value state = lab.recheck();
    EXPECT_EQ(state["state"], "on_watch") << state;
    EXPECT_EQ(state["link_downs"], 0);
    EXPECT_NEAR(state["hours"].get<double>(), 3, 0.1);

    for (int watches = 0; state["state"] != "finished"; ++watches) {
        ASSERT_LT(watches, 5) << state;
        const int drops = lab.technician.fitted()[Part::Cable] == 0 ? 8 : 0;
        lab.technician.drop(drops);
        lab.letPass(std::chrono::hours(hours));
        state = lab.recheck();
        EXPECT_EQ(state["link_downs"], drops) << state;
        if (state["state"] == "needs_hands" && (hours = lab.goOnUntilLeft()) == 0)
            state = lab.recheck();
    }
    EXPECT_EQ(state["verdict"], "faulty");
    EXPECT_EQ(shownOf(lab.dir / "case")["parts"], json::Value({"cable"}));
    EXPECT_THAT(pdfTextOf(lab.dir / "case"), AllOf(HasSubstr("Link drops"), HasSubstr("dropped 8 times")));
}

TEST(HiddenFault, SixDropsInTheCountersAreNoPassAndOneLostNodeStopsNoOtherRecheck)
{
    SignalCase lab([](const lt::Setup&, int) { return 1e-9; }, 6);
    EXPECT_EQ(lab.finish()["verdict"], "inconclusive") << "with no ticket, and nobody to come back";
    std::filesystem::rename(lab.dir / "case", lab.dir / "ended");

    lab.goOnUntilLeft();
    lab.dir.write("lost", std::regex_replace(contentOf(lab.dir / "case"), std::regex(R"("host":"node02")"),
                                             R"("host":"node03")"));
    lab.lab.cut("node03");
    lab.technician.drop(5);
    const Finished done = run({cli, "recheck", lab.dir / "lost", lab.dir / "case", lab.dir / "ended", "-F",
                               lab.lab.sshConfig(), "--json"});
    EXPECT_EQ(done.status, 0);
    EXPECT_THAT(done.err, HasSubstr("node03"));
    const json::Value cases = json::parse(done.out)["cases"];
    EXPECT_EQ(cases[0]["state"], "on_watch");
    EXPECT_TRUE(cases[0]["link_downs"].is_null());
    EXPECT_EQ(cases[1]["state"], "needs_hands") << cases;
    EXPECT_EQ(cases[1]["link_downs"], 5);
    EXPECT_EQ(cases[2]["state"], "finished");

    lab.lab.console({R"(Unlink "node02"[1])"});
    EXPECT_THAT(lab.recheck()["text"].get<std::string>(),
                AllOf(HasSubstr("needs hands"), HasSubstr("down now")));
    EXPECT_EQ(run({cli, "recheck", lab.dir / "missing"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(lab.dir / "missing"));
}

class EthernetOnWatch : public testing::TestWithParam<bool> {};

TEST_P(EthernetOnWatch, TheKernelsCountOfDropsNeedsHands)
{
    const StandInCase lab({"ethtool"});
    const auto drop = [&](Milliseconds time) {
        lab.ip("node02", "link set fab0 down");
        std::this_thread::sleep_for(time);
        lab.ip("node02", "link set fab0 up");
    };
    std::vector<std::string> options{"--peer", "node02", "--device", "fab0"};
    if (!GetParam())
        options.emplace_back("--no-probe");
    ASSERT_GT(goOnUntilLeft(lab, options,
                            [&](const Step& step) {
                                if (step.physical())
                                    drop(Seconds(2));
                            }),
              0);
    json::Value state = recheck(lab);
    EXPECT_EQ(state["state"], "on_watch") << state;
    EXPECT_EQ(state["link_downs"], 0);

    for (int times = 0; times < 5; ++times)
        drop(Milliseconds(50));
    state = recheck(lab);
    EXPECT_EQ(state["state"], "needs_hands") << state;
    EXPECT_EQ(state["link_downs"], 5);
}

INSTANTIATE_TEST_SUITE_P(HiddenFault, EthernetOnWatch, testing::Bool(),
                         [](const auto& each) { return each.param ? "probe" : "no_probe"; });

} // namespace
} // namespace lt::test
