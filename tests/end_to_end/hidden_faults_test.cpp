#include "ibsim_case.h"
#include "support/signal_technician.h"

#include <gmock/gmock.h>

#include <regex>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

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

    /// Returns the hours of the watch, or 0 at the verdict.
    int goOnUntilLeft()
    {
        CliSession session(arguments({"--can-leave", "--reported-drops", "6", "--reported-hours", "12"}));
        for (;;) {
            const json::Value line = session.next();
            technician.perform(line.contains("do") ? CliSession::stepIn(line) : Step());
            if (line.contains("do"))
                session.process().writeLine(R"({"done":true})");
            if (line.value("do", "leave") != "leave")
                continue;
            if (session.process().wait() != 0)
                throw std::runtime_error(session.process().errors());
            return line.value("hours", 0);
        }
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

    json::Value recheck() const
    {
        return json::parse(
            outputOf(run({cli, "recheck", dir / "case", "-F", lab.sshConfig(), "--json"})))["cases"][0];
    }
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
    // Its count follows the clock, at 1e-4 or 1e-9 of the lab's 10 Gb/s.
    IbsimCase lab({}, R"({"settle_seconds":1,"longest_quiet_spell_seconds":10,"faintest_errors_per_minute":60,"mpi_check":false})");
    writeScript(lab.lab.dir() / "node02/home/bin/mlxlink",
                "cable=$(cat " + lab.dir.write("cable", "0").string() + R"()
case $2:$cable in lid-*:0) count=$(date +%s%6N) ;; *) count=$(date +%s%1N) ;; esac
printf 'Module Info\n-----------\nVendor Serial Number : LAB-CABLE%s\n\n' "$cable"
printf 'Physical Counters and BER Info\n------------------------------\nRaw Physical Errors Per Lane : 0,%s\n' "$count")");
    EXPECT_EQ(lab.finish({"--no-probe"})["parts"], json::Value({"cable"})) << lab.progress;
    EXPECT_THAT(lab.progress, HasSubstr("over the limit of 1e-5"));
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
    EXPECT_THAT(lab.recheck()["text"].get<std::string>(), AllOf(HasSubstr("needs hands"), HasSubstr("down now")));
    EXPECT_EQ(run({cli, "recheck", lab.dir / "missing"}).status, 2);
    EXPECT_FALSE(std::filesystem::exists(lab.dir / "missing"));
}

} // namespace
} // namespace lt::test
