#include "pdf/save_report.h"

#include "support/process.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

#include <sstream>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class SaveReport : public testing::Test {
protected:
    static std::string outputOf(const std::vector<std::string>& argv)
    {
        const Finished finished = run(argv);
        EXPECT_EQ(finished.status, 0) << finished.err;
        return finished.out;
    }

    std::string saved(const CaseRecord& record, const char* name, Paper paper = Paper::A4)
    {
        const auto result = saveReport(record, caseFile, dir / name, paper);
        EXPECT_TRUE(result) << result.error().text();
        return dir / name;
    }

    /// Each page's text, with single spaces between words.
    std::vector<std::string> pagesOf(const CaseRecord& record, Paper paper = Paper::A4)
    {
        std::istringstream text(outputOf({"pdftotext", "-layout", saved(record, "report.pdf", paper), "-"}));
        std::vector<std::string> pages;
        for (std::string page; std::getline(text, page, '\f');) {
            std::istringstream words(page);
            pages.emplace_back();
            for (std::string word; words >> word;)
                pages.back() += word + " ";
        }
        return pages;
    }

    std::string textOf(const CaseRecord& record)
    {
        std::string text;
        for (const auto& page : pagesOf(record))
            text += page;
        return text;
    }

    std::ptrdiff_t filesLeft() const
    {
        return std::distance(std::filesystem::directory_iterator(dir.path()), {});
    }

    ScratchDir dir;
    std::string caseContent = "{\"event\":\"opened\"}\n";
    std::filesystem::path caseFile = dir.write("case.json", caseContent);
};

TEST_F(SaveReport, PageOneStandsAloneEvenWithTwoPartsOnLetterPaper)
{
    CaseBuilder built = badPortCase();
    built.conclude({.kind = VerdictKind::Faulty,
                    .parts = {Part::SwitchPort, Part::Nic},
                    .byElimination = {Part::Nic},
                    .confidence = 0.97},
                   "Two parts are faulty.");
    built.add(event::PaperworkSet{{{"rma_number", "RMA-555"}, {"nic_serial", "SN-0042"}}});
    const std::string page = pagesOf(built.record, Paper::Letter).at(0);
    for (const char* wanted :
         {"RMA request", "Two parts are faulty.", "Confidence 97%", "Switch leaf1, or the line card",
          "Adapter mlx5_0 of node02", "Named by elimination", "SN-0042", "Field technician", "HD-20417",
          "RMA-555", "node02 mlx5_0 port 1 0x0002c90300a1b2c0", "leaf1 port 2 0x0002c90300ffee00", "200 Gb/s",
          "FAULTY"})
        EXPECT_THAT(page, HasSubstr(wanted));
    EXPECT_THAT(outputOf({"pdfinfo", dir / "report.pdf"}), HasSubstr("(letter)"));
}

TEST_F(SaveReport, HoldsTheEvidenceAsVectorsAndTheCaseFile)
{
    const std::string text = textOf(badPortCase().record);
    for (const char* wanted :
         {"1 Baseline As found 12:00:03 40 s 12 893 33 Fault present", "12:03:27 2 min 0 0 0 Clean",
          "Errors a second at leaf1", "Round trip", "1 leaf1 symbol_error 893 physical",
          "No other port of node02", "2031-03-04 12:02:54 Step 3: Move the cable to port 5."})
        EXPECT_THAT(text, HasSubstr(wanted));
    EXPECT_THAT(text, Not(HasSubstr("SIMULATED")));

    const std::string pdf = dir / "report.pdf";
    EXPECT_THAT(outputOf({"pdfinfo", pdf}), HasSubstr("(A4)"));
    EXPECT_THAT(outputOf({"pdfimages", "-list", pdf}), Not(HasSubstr("image")));
    outputOf({"pdfdetach", "-savefile", "case.jsonl", "-o", dir / "detached", pdf});
    EXPECT_EQ(contentOf(dir / "detached"), caseContent);
}

TEST_F(SaveReport, OtherVerdictsAndOpenCasesAreServiceReports)
{
    const auto serviceReport =
        AllOf(HasSubstr("Service report"), Not(HasSubstr("RMA")), Not(HasSubstr("FAULTY")));
    for (const auto kind :
         {VerdictKind::Cleared, VerdictKind::NoFault, VerdictKind::NotHardware, VerdictKind::Inconclusive}) {
        const std::string text =
            textOf(walkedCase().conclude({.kind = kind, .confidence = 0.61}, "As issued.").record);
        EXPECT_THAT(text, AllOf(serviceReport, HasSubstr("As issued.")));
        EXPECT_EQ(text.find("61%") == std::string::npos, kind == VerdictKind::Inconclusive);
    }
    for (const CaseRecord& open : {walkedCase().record, CaseRecord{}})
        EXPECT_THAT(textOf(open), AllOf(serviceReport, HasSubstr("still open")));
}

TEST_F(SaveReport, LongTextAndManyTrialsFlowOverMarkedPages)
{
    CaseBuilder built = badPortCase({.practice = Practice{"bad-port"}});
    for (int trial = 0; trial < 40; ++trial)
        built.trial("Soak" + std::to_string(trial) + "x", 2, false);
    std::string notes;
    for (int word = 0; word < 2000; ++word)
        notes += "w" + std::to_string(word) + "x ";
    built.add(event::Noticed{{"long", Severity::Note, std::string(12'000, 'Q')}});
    built.add(event::PaperworkSet{{{"notes", notes}}});

    const auto pages = pagesOf(built.record);
    ASSERT_GT(pages.size(), 7U);
    std::string text;
    for (std::size_t index = 0; index < pages.size(); ++index) {
        EXPECT_THAT(pages[index], AllOf(HasSubstr("SIMULATED"), HasSubstr("case K7-42"),
                                        HasSubstr("Page " + std::to_string(index + 1) + " of " +
                                                  std::to_string(pages.size()))));
        text += pages[index];
    }
    EXPECT_THAT(pages[2], HasSubstr("Trial Change"));
    EXPECT_EQ(std::count(text.begin(), text.end(), 'Q'), 12'000);
    for (int trial = 0; trial < 40; ++trial)
        ASSERT_THAT(text, HasSubstr(" Soak" + std::to_string(trial) + "x "));
    for (int word = 0; word < 2000; ++word)
        ASSERT_NE(text.find(" w" + std::to_string(word) + "x "), std::string::npos) << word;
}

TEST_F(SaveReport, MarkupAndPlaceholdersStayText)
{
    const std::string markup = "<img src=\"logo.png\"><b>%1 %2 {0} &amp; (\\)</b> Привет";
    LinkDescription link = sampleLink();
    link.nearEnd.node = "<i>n</i>\x1b\xff" + std::string(3000, 'n');
    CaseBuilder built(link);
    built.trial("<u>t</u>", 5, true).conclude({.kind = VerdictKind::Faulty, .parts = {Part::Cable}}, markup);
    built.add(event::PaperworkSet{{{"ticket", "%1<br>"}, {"<s>key", "<hr>"}}});
    EXPECT_THAT(textOf(built.record), AllOf(HasSubstr(markup), HasSubstr("<i>n</i>"), HasSubstr("1 <u>t</u>"),
                                            HasSubstr("%1<br>"), HasSubstr("<s>key <hr>")));
}

TEST_F(SaveReport, TheZipHoldsEveryFormWithChecksums)
{
    const CaseRecord record = badPortCase().record;
    const auto unpacked = dir / "unpacked";
    outputOf({"unzip", "-q", saved(record, "pack.ZIP"), "-d", unpacked});
    EXPECT_EQ(outputOf({"env", "-C", unpacked, "LC_ALL=C", "sha256sum", "--check", "SHA256SUMS"}),
              "report.pdf: OK\nreport.txt: OK\nreport.json: OK\nreadings.csv: OK\ncase.jsonl: OK\n");
    EXPECT_EQ(contentOf(unpacked / "case.jsonl"), caseContent);
    EXPECT_EQ(contentOf(unpacked / "report.txt"), contentOf(saved(record, "alone.txt")));
    EXPECT_EQ(contentOf(unpacked / "report.json"), contentOf(saved(record, "alone.json")));
    EXPECT_EQ(contentOf(unpacked / "readings.csv"), contentOf(saved(record, "alone.csv")));
    EXPECT_THAT(outputOf({"pdftotext", unpacked / "report.pdf", "-"}), HasSubstr("RMA request"));
}

TEST_F(SaveReport, RefusesTheCaseFileUnderAnyNameAndUnknownFormats)
{
    std::filesystem::create_directory_symlink(dir.path(), dir / "here");
    for (const auto& out : {caseFile, dir / "here/case.json"}) {
        const auto result = saveReport({}, caseFile, out);
        ASSERT_FALSE(result);
        EXPECT_TRUE(result.error().badInput);
    }
    EXPECT_EQ(contentOf(caseFile), caseContent);

    const auto result = saveReport({}, caseFile, dir / "report.docx");
    ASSERT_FALSE(result);
    EXPECT_TRUE(result.error().badInput);
    EXPECT_THAT(result.error().remedy, HasSubstr(".pdf, .txt, .json, .csv or .zip"));
}

TEST_F(SaveReport, AFailureLeavesNothingBehind)
{
    std::filesystem::create_directory(dir / "taken.pdf");
    const CaseRecord record = badPortCase().record;
    for (const auto& out : {dir / "taken.pdf", dir / "missing/report.zip"}) {
        const auto result = saveReport(record, caseFile, out);
        ASSERT_FALSE(result);
        EXPECT_THAT(result.error().cause, HasSubstr(out.string()));
    }
    EXPECT_FALSE(saveReport(record, dir / "no-such-case", dir / "report.pdf"));
    EXPECT_EQ(filesLeft(), 2);
}

TEST(NeedsPainting, OnlyForWhatHoldsAPdf)
{
    for (const char* name : {"a.pdf", "a.PDF", "a.zip"})
        EXPECT_TRUE(needsPainting(name)) << name;
    for (const char* name : {"a.txt", "a.json", "a.csv", "a.pdf.doc", "pdf"})
        EXPECT_FALSE(needsPainting(name)) << name;
}

} // namespace
} // namespace lt::test
