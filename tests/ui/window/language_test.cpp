// The program in a made-up language, where any ASCII word that is left was not open to translation.

#include "desk.h"

#include "desktop/language.h"
#include "report/report_text.h"
#include "support/practice_case.h"
#include "support/scripted_technician.h"

#include <QRegularExpression>
#include <QWidget>

#include <set>

namespace lt::test {
namespace {

class MadeUpLanguage : public testing::Test {
protected:
    static void SetUpTestSuite()
    {
        qputenv("LC_ALL", "C.UTF-8");
        qputenv("LANGUAGE", "xx");
    }

    void speak() const
    {
        outputOf(run({"python3", LINKTRIAGE_SOURCE_DIR "/tests/ui/window/made_up_language.py", dir.path()}));
        speakUsersLanguage(dir.path());
    }

    /// Names, paths and counters have digits or marks in them, and acronyms no small letters.
    static void expectNoEnglishIn(const std::string& text, const std::string& where)
    {
        const std::set<QString> names{"LinkTriage", "InfiniBand", "Ethernet"};
        std::set<std::string> left;
        for (const QString& word :
             QString::fromStdString(text).split(QRegularExpression("[\\s,;:()\"]+|\\.(\\s|$)")))
            if (QRegularExpression("^[A-Za-z']*[a-z]{2}[A-Za-z']*$").match(word).hasMatch() &&
                !names.contains(word))
                left.insert(word.toStdString());
        EXPECT_THAT(left, testing::IsEmpty()) << where;
    }

    void expectNoEnglishOn(const std::string& page) const
    {
        std::string text = desk.text("mainWindow");
        for (const QWidget* each : desk.window().findChildren<QWidget*>())
            for (const char* property :
                 {"accessibleName", "accessibleDescription", "toolTip", "placeholderText", "currentText"})
                text += ' ' + each->property(property).toString().toStdString();
        expectNoEnglishIn(text, page);
        if (const QString folder = qEnvironmentVariable("LINKTRIAGE_SCREENSHOTS"); !folder.isEmpty())
            desk.window().grab().save(folder + "/xx-" + QString::fromStdString(page) + ".png");
    }

    ScratchDir dir;
    Desk desk;
};

TEST_F(MadeUpLanguage, ChangesNoVerdictAndLeavesNoEnglishInAnyPracticeCase)
{
    std::map<std::string, Conclusion> inEnglish;
    for (const std::string& name : scenarioNames())
        inEnglish[name] = PracticeCase(name).finish();
    speak();
    for (const std::string& name : scenarioNames()) {
        PracticeCase practice(name);
        EXPECT_EQ(practice.finish(), inEnglish[name]) << name;
        std::string text = reportText(reportOf(practice.record()));
        for (const StepRecord& each : practice.record().steps)
            text += ' ' + each.step.title + ' ' + each.step.reason;
        expectNoEnglishIn(text, name);
    }
}

TEST_F(MadeUpLanguage, LeavesNoEnglishInTheWindowOrThePdfOfALabCase)
{
    speak();
    const IbsimLab lab;
    IbsimTechnician technician(lab, {{Unit{Part::SwitchPort}, {End::Far}}});
    desk.open({.sshConfig = lab.sshConfig(),
               .caseFile = dir / "case",
               .settings = loadSettings(dir.write("settings.json", quickSettings)).value()});
    expectNoEnglishOn("start");
    for (const char* button : {"byPhone", "surveyCluster", "measureLatency", "explainOutput", "followCase"}) {
        desk.click(button);
        expectNoEnglishOn(button);
        desk.click("back");
    }
    desk.type("host", "node02");
    desk.type("peer", "node01");
    desk.click("connect");
    desk.widget("start");
    expectNoEnglishOn("port");
    desk.click("start");
    while (const auto step = desk.nextStep(dir / "case")) {
        expectNoEnglishOn("step");
        desk.waitFor([&] { technician.perform(*step); });
    }
    EXPECT_THAT(readCase(dir / "case")->verdict->value.conclusion.parts,
                testing::ElementsAre(Part::SwitchPort));
    expectNoEnglishOn("verdict");
    desk.click("toReport");
    expectNoEnglishOn("report");
    desk.click("savePdf");
    desk.pickFile(dir / "rma.pdf");
    expectNoEnglishIn(textOfPdf(dir / "rma.pdf"), "the PDF");
}

} // namespace
} // namespace lt::test
