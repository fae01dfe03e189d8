// The watch page away from the practice rack: on nodes, and by phone.

#include "desk.h"

#include "casefile/site_settings.h"
#include "support/scripted_technician.h"
#include "wizard/phone_rack.h"
#include "wizard/steps.h"

#include <QWidget>

namespace lt::test {
namespace {

using testing::HasSubstr;

class WatchedLink : public testing::Test {
protected:
    /// A case that was left some hours ago, for a day and a half.
    void leave(const event::Opened& opening, int hoursAgo = 10) const
    {
        const Instant then = steadyNow() - std::chrono::hours(hoursAgo);
        const LinkState up{PortState::Active};
        auto file = CaseFile::open(caseFile).value();
        for (const EventKind& what : std::vector<EventKind>{
                 opening, event::LinkDescribed{linkByPhone(opening.target, Fabric::InfiniBand)},
                 event::DropsCounted{{{DropAccount::Source::Ticket, 6, 12}}}, event::LinkChanged{up},
                 event::Asked{{.number = 1, .kind = StepKind::Leave, .hours = 36}},
                 event::Answered{.done = true},
                 event::TrialStarted{.name = "On watch", .from = then, .link = up, .watch = true},
                 event::WatchRead{}, event::WatchPlanned{then + std::chrono::hours(36)}})
            ASSERT_TRUE(file.append({then, what}));
    }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

TEST_F(WatchedLink, StaysInViewWhereTheNodeCannotBeReached)
{
    const auto ran = dir / "ran";
    const auto config = dir.write("ssh_config", "Host node02\n  ProxyCommand touch " + ran.string() + "\n");
    leave({.id = "K7-042", .target = {"node02", "", config, "mlx5_0", 1}});
    desk.open({.reopen = caseFile});
    EXPECT_THAT(desk.text("watchNotice"), HasSubstr(config.string()));
    desk.inspect("watch-offline");
    EXPECT_FALSE(std::filesystem::exists(ran)) << "only the case names this ssh_config";

    desk.click("checkNow");
    desk.waitUntil("the problem", [this] { return desk.restsOnWatch(); });
    EXPECT_TRUE(std::filesystem::exists(ran));
    EXPECT_THAT(desk.text("watchNotice"), HasSubstr("Nothing is lost"));
    EXPECT_THAT(desk.text("watchState"), HasSubstr("On watch until"));
    desk.inspect("watch-unreachable");

    desk.click("stop");
    desk.click("confirmStop");
    desk.widget("verdictPage");
    EXPECT_EQ(readCase(caseFile)->verdict.value().value.conclusion.kind, VerdictKind::Inconclusive);
}

TEST_F(WatchedLink, OpeningItLogsInToNoMachineThatItNames)
{
    const auto config = dir.write("ssh_config", "ProxyCommand false\n");
    leave({.id = "K7-042", .target = {"node02", "node01", "", "mlx5_0", 1, "leaf9"}});
    desk.open({.reopen = caseFile, .sshConfig = config});
    EXPECT_THAT(desk.text("watchNotice"), HasSubstr("Connecting logs in to node02, node01 and leaf9"));
}

TEST_F(WatchedLink, AsksForTheDropsByPhone)
{
    leave({.id = "K7-042",
           .target = {"node02", "", "", "mlx5_0", 1},
           .settings = builtInSettings(),
           .byPhone = true});
    desk.open({.reopen = caseFile});
    EXPECT_EQ(desk.text("checkNow"), "Enter the drops");
    desk.click("checkNow");
    EXPECT_EQ(desk.nextStep(caseFile).value().id, step_id::watchDrops);
    desk.type("entry", "0");
    desk.click("done");
    EXPECT_FALSE(desk.nextStep(caseFile));
    EXPECT_THAT(desk.text("watchResult"), HasSubstr("no drop in 10 h"));

    desk.click("closeCase");
    desk.waitUntil("the case's state in the list",
                   [this] { return desk.text("cases").find("On watch · node02") != std::string::npos; });
}

TEST_F(WatchedLink, IsLeftAndReadAgainInTheIbsimLab)
{
    const IbsimLab lab;
    IbsimTechnician technician(lab, {});
    desk.open({.sshConfig = lab.sshConfig(),
               .caseFile = caseFile,
               .settings = loadSettings(dir.write("settings.json", quickSettings)).value()});
    desk.type("host", "node02");
    desk.type("peer", "node01");
    desk.click("connect");
    desk.type("ticketNumber", "INC-20417");
    desk.type("ticketSymptom", "Jobs on node02 died last night");
    desk.type("reportedDrops", "6");
    desk.click("start");
    EXPECT_THAT(desk.text("portProblem"), HasSubstr("Type two numbers"));
    desk.type("reportedHours", "12");
    desk.click("start");
    while (const auto step = desk.nextStep(caseFile)) {
        if (step->physical())
            desk.waitFor([&] { technician.perform(*step); });
        desk.finishStep(*step);
    }
    const CaseRecord left = readCase(caseFile).value();
    EXPECT_EQ(left.paperwork.at("ticket"), "INC-20417");
    EXPECT_EQ(left.paperwork.at("symptom"), "Jobs on node02 died last night");
    EXPECT_THAT(left.history, testing::Contains(DropAccount{DropAccount::Source::Ticket, 6, 12}));
    EXPECT_EQ(left.state(), CaseState::OnWatch);

    desk.open({.reopen = caseFile, .sshConfig = lab.sshConfig()});
    desk.click("checkNow");
    EXPECT_FALSE(desk.nextStep(caseFile));
    EXPECT_THAT(desk.text("watchResult"), HasSubstr("no drop in"));
    EXPECT_THAT(desk.text("watchState"), HasSubstr("On watch until"));

    desk.click("toWorkList");
    desk.widget("connectCases");
    lab.console({"PerformanceSet \"leaf1\"[" + std::to_string(technician.port()) +
                     "] PortCounters.LinkDownedCounter=30",
                 R"(PerformanceSet "node02"[1] PortCounters.LinkDownedCounter=30)"});
    desk.click("connectCases");
    desk.waitUntil("the drops to be told",
                   [this] { return desk.text("nextLink").starts_with("1 link needs you"); });
    EXPECT_EQ(readCase(caseFile).value().state(), CaseState::NeedsHands);
}

TEST_F(WatchedLink, ThatIsDueIsRecheckedFromTheListOnlyWithTheUsersOwnSshConfig)
{
    const auto ran = dir / "ran";
    const auto config = dir.write("ssh_config", "Host node02\n  ProxyCommand touch " + ran.string() + "\n");
    leave({.id = "K7-042", .target = {"node02", "", config, "mlx5_0", 1}}, 40);
    desk.open({.reopen = caseFile});
    desk.click("toWorkList");
    desk.click("recheckDue");
    EXPECT_THAT(desk.text("workNotice"), HasSubstr(config.string()));
    EXPECT_FALSE(std::filesystem::exists(ran));

    desk.open({.sshConfig = config});
    desk.click("recheckDue");
    desk.waitUntil("the login", [&] { return std::filesystem::exists(ran); });
}

} // namespace
} // namespace lt::test
