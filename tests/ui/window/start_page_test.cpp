#include "desk.h"

#include "desktop/preferences.h"
#include "labs/ibsim_lab.h"
#include "window/look.h"

namespace lt::test {
namespace {

using testing::HasSubstr;

class StartForms : public testing::Test {
protected:
    void SetUp() override { qputenv("XDG_CONFIG_HOME", dir.path().c_str()); }
    void TearDown() override { qputenv("XDG_CONFIG_HOME", configHome); }

    void browse(const QString& field, const std::filesystem::path& file) const
    {
        desk.click(field + "Browse");
        desk.pickFile(file);
        desk.waitUntil("the file's name", [&] { return desk.text(field) == file.string(); });
    }

    QByteArray configHome = qgetenv("XDG_CONFIG_HOME");
    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.ltcase";
    Desk desk;
};

TEST_F(StartForms, BrowseForFilesAndRememberThem)
{
    std::filesystem::create_directory(dir / "linktriage");
    dir.write("linktriage/window.json",
              contentOf(LINKTRIAGE_SOURCE_DIR "/tests/fixtures/window-format-1.json"));
    Preferences wanted = loadPreferences().value();
    wanted.sshConfig = dir.write("config", "");
    wanted.inventory = dir.write("racks.csv", "host,rack\nnode02,R12\n");
    wanted.surveyHosts = dir.write("hosts", "node02\n");
    wanted.surveyHostsBy = 1;
    desk.open();
    browse("sshConfig", wanted.sshConfig);
    browse("inventory", wanted.inventory);
    browse("caseFile", caseFile);
    desk.click("surveyCluster");
    EXPECT_FALSE(desk.shows("surveyHostsBrowse"));
    desk.choose("surveyHostsBy", "File");
    browse("surveyHosts", wanted.surveyHosts);
    for (const char* name : {"a", "b", "a"})
        desk.window().findChild<Look*>()->noteFile(dir / name);
    wanted.recentFiles = {dir / "a", dir / "b"};
    EXPECT_EQ(loadPreferences().value(), wanted);
    desk.inspect("survey-file");

    // The command line wins, for this once.
    desk.open({.sshConfig = dir / "other"});
    EXPECT_EQ(desk.text("sshConfig"), dir / "other");
    desk.tabTo("caseFile");
    desk.open();
    EXPECT_EQ(desk.text("sshConfig"), wanted.sshConfig);
    EXPECT_EQ(desk.text("inventory"), wanted.inventory);
    EXPECT_EQ(desk.text("caseFile"), "");
    desk.type("inventory", "");
    desk.press(Qt::Key_Tab);
    EXPECT_EQ(remembered().inventory, "");
    desk.click("surveyCluster");
    EXPECT_EQ(desk.text("surveyHosts"), wanted.surveyHosts);
    EXPECT_TRUE(desk.shows("surveyHostsBrowse"));
}

TEST_F(StartForms, MoreOptionsReachTheCase)
{
    const IbsimLab lab;
    desk.open({.sshConfig = lab.sshConfig(), .caseFile = caseFile});
    desk.click("moreOptions");
    desk.type("optionDevice", "ibsim0:1");
    desk.widget("noProbe").setProperty("checked", true);
    desk.type("optionSettings", dir.write("site.json", R"({"settle":2})").c_str());
    desk.inspect("options");
    desk.click("applyOptions");
    EXPECT_THAT(desk.text("optionsProblem"), HasSubstr("there is no setting \"settle\""));
    dir.write("site.json", R"({"settle_seconds":2})");
    desk.click("applyOptions");
    EXPECT_EQ(desk.text("optionsSummary"), "Device ibsim0:1 · Upload no probe · site.json");
    desk.inspect("start-options");
    desk.type("host", "node02");
    desk.click("connect");
    desk.click("start");
    desk.widget("timeLeft");
    const event::Opened opening = readCase(caseFile)->opening;
    EXPECT_FALSE(opening.settings.useProbe);
    EXPECT_EQ(opening.settings.settle, Seconds(2));
    EXPECT_EQ(opening.target.device, "ibsim0");
}

TEST_F(StartForms, ARememberedSshConfigReplacesOnlyOneThatIsMissing)
{
    const auto usual = dir.write("usual", "");
    const auto cases = dir.write("cases", "");
    remember([&](Preferences& preferences) { preferences.sshConfig = usual; });
    ASSERT_TRUE(CaseFile::open(caseFile)->append(
        {steadyNow(), event::Opened{.id = "K7-042", .target = {.host = "node02", .sshConfig = cases}}}));
    desk.open({.reopen = caseFile});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr(cases.string()));
    desk.open({.reopen = caseFile, .sshConfig = usual});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr(usual.string()));
    std::filesystem::remove(cases);
    desk.open({.reopen = caseFile});
    EXPECT_THAT(desk.text("walkNotice"), HasSubstr(usual.string()));
}

TEST_F(StartForms, APracticeCaseTakesItsSeedAndTheHistoryAnotherFolder)
{
    desk.open({.scenario = "bad-cable", .caseFile = caseFile, .options = {.seed = 77}});
    desk.nextStep(caseFile);
    EXPECT_EQ(readCase(caseFile)->opening.practice->seed, 77);
    desk.open();
    desk.click("moreOptions");
    desk.type("optionHistory", (dir / "absent").c_str());
    desk.click("applyOptions");
    EXPECT_THAT(desk.text("optionsProblem"), HasSubstr("There is no folder"));
    desk.type("optionHistory", dir.path().c_str());
    desk.click("applyOptions");
    const std::string id = readCase(caseFile)->opening.id;
    desk.waitUntil("the case", [&] { return desk.text("cases").find(id) != std::string::npos; });
}

} // namespace
} // namespace lt::test
