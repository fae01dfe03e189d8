// The program in a made-up language, where any ASCII word that is left was not open to translation.

#include "desk.h"

#include "base/text.h"
#include "casefile/naming.h"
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
    static std::set<std::string> englishIn(const std::string& text)
    {
        static const QRegularExpression gap(R"re([\s,;:()"]+|\.(\s|$))re");
        static const QRegularExpression english("^[A-Za-z']*[a-z]{2}[A-Za-z']*$");
        std::set<std::string> words;
        for (const QString& word : QString::fromStdString(text).split(gap))
            if (english.match(word).hasMatch())
                words.insert(word.toStdString());
        return words;
    }

    void expectNoEnglishIn(const std::string& text, const std::string& where) const
    {
        auto left = englishIn(text);
        for (const std::string& word : englishIn(neverTranslated))
            left.erase(word);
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

    std::string neverTranslated = "LinkTriage InfiniBand Ethernet ";
    ScratchDir dir;
    Desk desk;
};

TEST_F(MadeUpLanguage, ChangesNoVerdictAndLeavesNoEnglishInAnyPracticeCase)
{
    const auto gistOf = [](const Conclusion& found) {
        return std::tuple(found.kind, found.parts, found.cause);
    };
    std::map<std::string, Conclusion> inEnglish;
    for (const std::string& name : scenarioNames())
        inEnglish[name] = PracticeCase(name).finish();
    speak();
    EXPECT_EQ(capitalised(i18n("cable")), "Çàƀĺé");
    // What the simulated node says, and commands.
    neverTranslated += "Practice rack, Open MPI, chemistry, lustre, off, scontrol update, "
                       "env mpirun localhost check btl lo none pml self sm tcp vader";
    for (const std::string& name : scenarioNames()) {
        PracticeCase practice(name);
        EXPECT_EQ(gistOf(practice.finish()), gistOf(inEnglish[name])) << name;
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
    neverTranslated += "Read from the adapter by management datagrams. libibverbs doesn't find it: Load the "
                       "module and install the adapter's provider, providers. The adapter or switch "
                       "gives no counters of its error correction. "; // the probe's
    expectNoEnglishOn("port");
    desk.click("start");
    EXPECT_EQ(desk.nextStep(dir / "case").value().id, "node-unchecked") << "the lab has no Slurm";
    expectNoEnglishOn("question");
    desk.click("done");
    while (const auto step = desk.nextStep(dir / "case")) {
        expectNoEnglishOn("step");
        desk.waitFor([&] { technician.perform(*step); });
        desk.finishStep(*step);
    }
    EXPECT_THAT(readCase(dir / "case")->verdict->value.conclusion.parts,
                testing::ElementsAre(Part::SwitchPort));
    expectNoEnglishOn("verdict");
    neverTranslated += nodeFact(*readCase(dir / "case"), "Operating system");
    desk.click("toReport");
    expectNoEnglishOn("report");
    desk.click("savePdf");
    desk.pickFile(dir / "rma.pdf");
    expectNoEnglishIn(textOfPdf(dir / "rma.pdf"), "the PDF");
}

} // namespace
} // namespace lt::test
