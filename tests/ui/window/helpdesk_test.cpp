#include "desk.h"

#include "base/text.h"
#include "casefile/site_settings.h"
#include "desktop/preferences.h"
#include "labs/sharing_lab.h"
#include "labs/sshd_lab.h"
#include "support/phone_technician.h"
#include "window/case_folder.h"

#include <QListWidget>
#include <QTest>
#include <QTreeWidget>

#include <sched.h>
#include <sys/mount.h>

namespace lt::test {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string commandLine = LINKTRIAGE_BIN_DIR "/linktriage-cli";

class HelpdeskWindow : public testing::Test {
protected:
    void awaitText(const QString& name, const std::string& words) const
    {
        desk.waitUntil(words,
                       [&] { return desk.shows(name) && desk.text(name).find(words) != std::string::npos; });
    }

    /// A practice case in a terminal, which stops at its first step unless `answers` go on.
    static void practise(const std::string& scenario, const std::filesystem::path& file, int answers = 0)
    {
        std::string input;
        for (; answers > 0; --answers)
            input += "{\"done\":true}\n";
        ASSERT_EQ(
            run({commandLine, "diagnose", "--demo", scenario, "--seed", "1", "--case", file, "--json"}, input)
                .status,
            0);
    }

    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

TEST_F(HelpdeskWindow, SharesACaseAndAcceptsAStep)
{
    const SharingLab lab;
    desk.open({.scenario = "bad-port", .sshConfig = lab.sshConfig(), .caseFile = caseFile});
    desk.click("speed60");
    desk.nextStep(caseFile);
    desk.click("helpdesk");
    desk.type("shareHost", QString::fromStdString("tech@login:" + lab.shared()));
    desk.type("shareWith", ":nobody-here");
    desk.click("share");
    awaitText("sharingStatus", "There is no group nobody-here");
    desk.inspect("share-refused");
    desk.type("shareWith", ":helpdesk");
    desk.click("share");
    awaitText("sharingStatus", "Shared with the group helpdesk");

    Process helpdesk({commandLine, "follow", "noc@" + desk.text("sharedAddress"), "-F", lab.sshConfig()});
    desk.click("helpdesk");
    desk.widget("practicePanel");
    helpdesk.writeLine("note <b>Two</b> cables of this batch failed last week.");
    helpdesk.writeLine("ask cable 2 Take the one with the blue tag.");
    awaitText("request", "noc asks for a step: Fit spare cable 2.");
    EXPECT_THAT(desk.text("messages"), HasSubstr("Note from noc: <b>Two</b>"));
    desk.inspect("share-request");
    desk.click("accept");
    EXPECT_EQ(desk.nextStep(caseFile)->reason, "Asked for by noc: Take the one with the blue tag.");
    desk.type("note", "On my way");
    desk.click("sendNote");
    desk.waitUntil("the note",
                   [&] { return helpdesk.output().find("technician: On my way") != std::string::npos; });

    desk.click("stopSharing");
    desk.widget("share");
    EXPECT_EQ(helpdesk.wait(), 1);
    EXPECT_TRUE(std::filesystem::is_empty(lab.shared()));
}

TEST_F(HelpdeskWindow, AsksForTheSharingHostsPasswordWhileTheCaseGoesOn)
{
    const SshdLab lab("PubkeyAuthentication no");
    const std::string self(trimmed(run({"id", "-un"}).out));
    desk.open({.scenario = "bad-port",
               .sshConfig = lab.sshConfig(),
               .caseFile = caseFile,
               .share = "login:" + dir.path().string(),
               .shareWith = self});
    desk.widget("loginAnswer");
    EXPECT_EQ(desk.nextStep(caseFile)->number, 1);
    desk.type("loginAnswer", QString::fromStdString(lab.password()));
    desk.click("sendLogin");
    awaitText("sharingStatus", "Shared with the user " + self);
    EXPECT_FALSE(desk.shows("loginAnswer"));
}

TEST_F(HelpdeskWindow, ListsTheSharedCasesAndFollowsOneByAClick)
{
    const SharingLab lab;
    const auto share = [&](const std::string& ticket, const std::string& audience) {
        auto technician = std::make_unique<Process>(std::vector<std::string>{
            commandLine, "diagnose", "--demo", "bad-port", "--case", dir / audience, "--ticket", ticket, "-F",
            lab.sshConfig(), "--share", "tech@login:" + lab.shared(), "--share-with", audience});
        desk.waitUntil("sharing",
                       [&] { return technician->output().find("Shared with") != std::string::npos; });
        return technician;
    };
    const auto ours = share("<b>T-17</b>", "noc");
    const auto others = share("T-18", "night");
    const auto listed = [&]() -> QTreeWidget& {
        auto& list = dynamic_cast<QTreeWidget&>(desk.widget("sharedCases"));
        desk.waitUntil("the ticket", [&] { return list.topLevelItem(0)->text(2) == "<b>T-17</b>"; });
        return list;
    };
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("followCase");
    desk.type("address", QString::fromStdString("noc@login:" + lab.shared()));
    desk.click("follow");
    EXPECT_EQ(listed().topLevelItemCount(), 1);
    desk.inspect("follow-list");

    // The next day, nothing is typed.
    desk.open({.sshConfig = lab.sshConfig()});
    desk.click("followCase");
    QTreeWidget& list = listed();
    EXPECT_EQ(list.topLevelItem(0)->text(0), "node02");
    EXPECT_EQ(list.topLevelItem(0)->text(1), "tech");
    QTest::mouseClick(list.viewport(), Qt::LeftButton, {},
                      list.visualItemRect(list.topLevelItem(0)).center());
    awaitText("sharingStatus", "Live, from tech");
    remember([](Preferences& preferences) { preferences = {}; });
}

TEST_F(HelpdeskWindow, FollowsACaseToItsReport)
{
    const SharingLab lab;
    Process technician({commandLine, "diagnose", "--demo", "bad-port", "--seed", "1", "--case", caseFile,
                        "-F", lab.sshConfig(), "--share", "tech@login:" + lab.shared(), "--share-with", "noc",
                        "--inventory", std::string(LINKTRIAGE_SOURCE_DIR) + "/tests/fixtures/inventory.csv"});
    const auto technicianReads = [&](const std::string& words) {
        desk.waitUntil(words, [&] { return technician.output().find(words) != std::string::npos; });
    };
    desk.open({.sshConfig = lab.sshConfig()});
    technicianReads("Shared with the user noc");
    const std::string folder = std::filesystem::directory_iterator(lab.shared())->path();
    desk.click("followCase");
    desk.type("address", QString::fromStdString("night@login:" + folder));
    desk.click("follow");
    awaitText("followProblem", "isn't shared with night");
    desk.inspect("follow-refused");
    desk.type("address", QString::fromStdString("noc@login:" + folder));
    desk.click("follow");

    awaitText("sharingStatus", "Live, from tech");
    technician.writeLine("done");
    awaitText("stepName", "Step 2");
    EXPECT_EQ(desk.text("instruction"), readCase(caseFile)->pendingStep()->instruction);
    for (const char* name : {"done", "cannot", "stop", "reconnect"})
        EXPECT_FALSE(desk.shows(name)) << name;
    desk.choose("messageKind", "Fit spare cable 2");
    desk.type("note", "Take the one with the blue tag.");
    desk.click("sendNote");
    technicianReads("Type accept or decline.");
    technician.writeLine("accept");
    awaitText("reason", "Asked for by noc");
    EXPECT_THAT(desk.text("messages"), HasSubstr("Accepted"));
    EXPECT_THAT(desk.text("where"), HasSubstr("node02 is in rack R12, U7"));
    technician.writeLine("done");
    technician.writeLine("note It is in.");
    awaitText("stepName", "Step 4");
    desk.inspect("helpdesk");

    for (int step = 0; step < 12; ++step)
        technician.writeLine("done");
    awaitText("headline", "leaf1 port 2 is faulty.");
    desk.inspect("follow-verdict");
    desk.click("toReport");
    desk.widget("reportPage");
    desk.inspect("follow-report");
    desk.click("closeCase");
    awaitText("cases", "leaf1 port 2 is faulty.");
}

TEST_F(HelpdeskWindow, TakesACaseByPhone)
{
    desk.open({.caseFile = caseFile,
               .settings = loadSettings(dir.write("settings.json", quickPhoneSettings)).value()});
    desk.type("inventory", QString::fromStdString(dir.write("racks.csv", "node02,R12\n")));
    desk.click("byPhone");
    EXPECT_THAT(desk.text("startProblem"), HasSubstr("no row has the headings"));
    desk.inspect("start-problem");
    desk.type("inventory", LINKTRIAGE_SOURCE_DIR "/tests/fixtures/inventory.csv");
    desk.click("byPhone");
    desk.click("startByPhone");
    EXPECT_THAT(desk.text("phoneProblem"), HasSubstr("No node is named."));
    desk.type("phoneHost", "node02");
    desk.type("phoneDevice", "mlx5_0");
    desk.inspect("phone-start");
    desk.click("startByPhone");

    PhoneTechnician person(Unit{Part::Cable}, End::Far, 50);
    std::optional<Step> step;
    while (step = desk.nextStep(caseFile), !step.value().physical()) {
        const std::string typed = person.perform(*step, steadyNow());
        if (step->number == 3 || step->number == 7)
            desk.inspect(QString("phone-step-%1").arg(step->number));
        if (step->number == 4) {
            EXPECT_THAT(desk.text("walkNotice"), HasSubstr("neither a whole number"));
        }
        if (!typed.empty())
            desk.type("entry", step->number == 3 ? "lots" : QString::fromStdString(typed));
        desk.click("done");
    }
    EXPECT_THAT(desk.text("statedList"), HasSubstr("node02: 0 errors"));
    EXPECT_THAT(desk.text("where"), HasSubstr("the original cable is labelled C-0412"));
    desk.inspect("phone-swap");

    desk.open({.reopen = caseFile});
    EXPECT_EQ(desk.text("instruction"), step->instruction);
    desk.click("stop");
    desk.click("confirmStop");
    EXPECT_THAT(desk.text("reasons"), HasSubstr("by phone"));
}

TEST_F(HelpdeskWindow, ListsAndSearchesTheCases)
{
    const auto folder = usualCaseFolder();
    std::filesystem::remove_all(folder);
    std::filesystem::create_directories(folder);
    practise("bad-cable", folder / "a.ltcase", 12);
    practise("bad-port", folder / "b.ltcase");
    ASSERT_TRUE(writeFileAtomically(folder / "notes.ltcase", "my notes\n"));
    desk.open();
    awaitText("caseCount", "to open one");
    EXPECT_THAT(desk.text("cases"), HasSubstr("notes.ltcase\nIt is not a LinkTriage case."));
    desk.inspect("start-cases");
    desk.type("searchCases", "sim-c5521");
    EXPECT_THAT(desk.text("cases"), Not(HasSubstr("Open, at step 1.")));
    auto& list = dynamic_cast<QListWidget&>(desk.widget("cases"));
    ASSERT_EQ(list.count(), 1);
    list.setCurrentRow(0);
    QTest::keyClick(&list, Qt::Key_Return);
    EXPECT_EQ(desk.text("headline"), "The cable is faulty.");
}

TEST_F(HelpdeskWindow, ReadsALockedCaseAndTakesItOverOnceItIsFree)
{
    practise("bad-cable", caseFile);
    std::optional<CaseFile> holder = CaseFile::open(caseFile).value();
    desk.open({.reopen = caseFile});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr("is open in another LinkTriage."));
    EXPECT_FALSE(desk.shows("done"));
    desk.inspect("locked");
    ASSERT_TRUE(holder->append({holder->record().lastAt, event::Answered{}}));
    awaitText("instruction", "No step is waiting");
    holder.reset();
    desk.click("reconnect");
    EXPECT_EQ(desk.nextStep(caseFile)->number, 2);
}

TEST_F(HelpdeskWindow, GoesOnWithACopyOfACaseFromAReadOnlyMedium)
{
    // The mount is this process's own, and binds root too.
    ASSERT_EQ(::unshare(CLONE_NEWNS), 0);
    ASSERT_EQ(::mount(nullptr, "/", nullptr, MS_REC | MS_PRIVATE, nullptr), 0);
    CaseFile::open(caseFile)
        .value()
        .append({steadyNow(),
                 event::Opened{.id = "K7-042", .target = {.host = "tech@node02", .sshConfig = dir / "gone"}}})
        .or_else([](const Problem& problem) { ADD_FAILURE() << problem.text(); });
    ASSERT_EQ(::mount(caseFile.c_str(), caseFile.c_str(), nullptr, MS_BIND, nullptr), 0);
    ASSERT_EQ(::mount(nullptr, caseFile.c_str(), nullptr, MS_BIND | MS_REMOUNT | MS_RDONLY, nullptr), 0);

    EXPECT_THAT(run({commandLine, "diagnose", "node02", "--case", caseFile}).err,
                HasSubstr("go on with a copy"));
    desk.open({.host = "noc@node02", .reopen = caseFile});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr("Read-only file system"));
    desk.click("reconnect");
    awaitText("walkNotice", "logs in to noc@node02 with your own ssh_config");
    desk.click("closeCase");
    awaitText("startProblem", usualCaseFolder().string());
    EXPECT_EQ(::umount(caseFile.c_str()), 0);
}

} // namespace
} // namespace lt::test
