#include "pdf/save_report.h"

#include "casefile/case_file.h"
#include "pdf/photos.h"
#include "support/process.h"
#include "support/sample_case.h"
#include "support/scratch_dir.h"

#include <QBuffer>
#include <QPainter>
#include <gmock/gmock.h>

#include <numeric>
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

    OutgoingCase outgoing(const CaseBuilder& built, Masking masking = Masking::None) const
    {
        return *outgoingCase(dir.write(caseFile, built.journal()), {}, masking);
    }

    std::string saved(const CaseBuilder& built, const char* name, const ReportChoices& choices = {},
                      Masking masking = Masking::None)
    {
        const auto result = saveReport(outgoing(built, masking), dir / name, choices);
        EXPECT_TRUE(result) << result.error().text();
        return dir / name;
    }

    std::filesystem::path unpacked(const std::string& zip) const
    {
        outputOf({"unzip", "-qo", zip, "-d", dir / "unpacked"});
        return dir / "unpacked";
    }

    /// A picture of 4000 by 3000, black on its left, that says where it was taken and that it lies on its
    /// side.
    std::filesystem::path cameraFile() const
    {
        QImage picture(4000, 3000, QImage::Format_Grayscale8);
        picture.fill(Qt::white);
        QPainter(&picture).fillRect(0, 0, 2000, 3000, Qt::black);
        picture.setText("Description", "Taken in hall 3");
        QBuffer jpeg;
        picture.save(&jpeg, "jpeg");
        using namespace std::string_literals;
        const auto exif = "\xFF\xE1\0\x22"s
                          "Exif\0\0MM\0\x2A\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0"s;
        return dir.write("camera.jpg", jpeg.data().toStdString().insert(2, exif));
    }

    /// Each page's text, with single spaces between words.
    std::vector<std::string> pagesOf(const CaseBuilder& built, Paper paper = Paper::A4)
    {
        std::istringstream text(
            outputOf({"pdftotext", "-layout",
                      saved(built, "report.pdf", {.paper = paper, .audience = audience}), "-"}));
        std::vector<std::string> pages;
        for (std::string page; std::getline(text, page, '\f');) {
            std::istringstream words(page);
            pages.emplace_back();
            for (std::string word; words >> word;)
                pages.back() += word + " ";
        }
        return pages;
    }

    std::string textOf(const CaseBuilder& built)
    {
        std::string text;
        for (const auto& page : pagesOf(built))
            text += page;
        return text;
    }

    std::ptrdiff_t filesLeft() const
    {
        return std::distance(std::filesystem::directory_iterator(dir.path()), {});
    }

    Audience audience = Audience::Site;
    ScratchDir dir;
    std::filesystem::path caseFile = dir / "case.json";
};

CaseBuilder twoPartsCase()
{
    CaseBuilder built = badPortCase();
    built.conclude({.kind = VerdictKind::Faulty,
                    .parts = {Part::SwitchPort, Part::Nic},
                    .byElimination = {Part::Nic},
                    .confidence = 0.97},
                   "Two parts are faulty.");
    built.add(event::PaperworkSet{{{"switch_port_rma_number", "RMA-555"},
                                   {"nic_rma_number", "RMA-556"},
                                   {"nic_serial", "SN-0042"},
                                   {"contract", "SUP-7"},
                                   {"contact", "helpdesk@example.org"},
                                   {"ship_to", "Goods in\n1 Example Road"}}});
    return built;
}

TEST_F(SaveReport, EachOfTwoPartsHasAPageThatStandsAloneOnLetterPaper)
{
    const auto pages = pagesOf(twoPartsCase(), Paper::Letter);
    for (const char* wanted :
         {"Two parts are faulty.", "Confidence 97%", "Field technician", "HD-20417", "SUP-7",
          "helpdesk@example.org", "1 Example Road", "Replacement", "node02 mlx5_0 port 1 0x0002c90300a1b2c0",
          "leaf1 port 2 0x0002c90300ffee00", "200 Gb/s", "FAULTY"})
        EXPECT_THAT((std::array{pages.at(0), pages.at(1)}), testing::Each(HasSubstr(wanted)));
    EXPECT_THAT(pages[0], AllOf(HasSubstr("RMA request 1 of 2"), HasSubstr("Switch leaf1, or the line card"),
                                HasSubstr("RMA-555"), Not(HasSubstr("RMA-556")), Not(HasSubstr("SN-0042"))));
    EXPECT_THAT(pages[1],
                AllOf(HasSubstr("RMA request 2 of 2"), HasSubstr("Adapter mlx5_0 of node02"),
                      HasSubstr("Named by elimination"), HasSubstr("RMA-556"), HasSubstr("SN-0042")));
    EXPECT_THAT(outputOf({"pdfinfo", dir / "report.pdf"}), HasSubstr("(letter)"));
}

TEST_F(SaveReport, PageOneFitsWhateverIsTypedAndNothingIsLost)
{
    CaseBuilder built = badPortCase();
    VendorTemplate vendor{.name = "V", .request = std::string(2000, 'r')};
    event::PaperworkSet typed{{{"switch_port_serial", "SN-1"}}};
    for (const char* key : {"contract", "contact", "ship_to", "switch_port_vendor"})
        typed.values[key] = std::string("start-of-") + key + std::string(60, '\n') + "end-of-" + key;
    for (int number = 0; number < 24; ++number) {
        vendor.fields.push_back({"f" + std::to_string(number), std::string(90, 'l'), false, true});
        typed.values[vendor.fields.back().key] = std::string(200, 'v');
    }
    const auto pages = pagesOf(built.add(typed).add(event::TemplateChosen{{}, vendor}), Paper::Letter);
    for (const char* wanted : {"SN-1", "HD-20417", "start-of-ship_to", "The link as found",
                               "given in full at the end", "no vendor has issued or approved"})
        EXPECT_THAT(pages.at(0), HasSubstr(wanted));
    const std::string rest = std::accumulate(pages.begin() + 1, pages.end(), std::string());
    for (const char* wanted :
         {"end-of-contract", "end-of-contact", "end-of-ship_to", "end-of-switch_port_vendor"})
        EXPECT_THAT(rest, HasSubstr(wanted));
}

TEST_F(SaveReport, HoldsTheEvidenceAsVectorsAndTheCaseFile)
{
    const std::string text = textOf(badPortCase());
    for (const char* wanted :
         {"1 Baseline As found 40 s 50,000 12 893 1 904 over Fault", "2 min 50,000 0 0 1 1 under Clean",
          "Adapter Ruled out", "Software Not tested", "Adapter firmware 20.31.1", "Errors a second at leaf1",
          "Round trip", "1 leaf1 symbol_error 893 physical", "No other port of node02",
          "2031-03-04 12:02:54 Step 3: Move the cable to port 5."})
        EXPECT_THAT(text, HasSubstr(wanted));
    EXPECT_THAT(text, Not(HasSubstr("SIMULATED")));

    const std::string pdf = dir / "report.pdf";
    EXPECT_THAT(outputOf({"pdfinfo", pdf}), HasSubstr("(A4)"));
    EXPECT_THAT(outputOf({"pdfimages", "-list", pdf}), Not(HasSubstr("image")));
    outputOf({"pdfdetach", "-savefile", "case.jsonl", "-o", dir / "detached", pdf});
    EXPECT_EQ(contentOf(dir / "detached"), badPortCase().journal());
}

TEST_F(SaveReport, AVendorGetsTheSymptomFirstAndNoCommands)
{
    audience = Audience::Vendor;
    CaseBuilder built = walkedCase();
    built.ask({.kind = StepKind::Confirm, .instruction = "Drain the node.", .command = "scontrol update"});
    built.conclude({.kind = VerdictKind::Faulty, .parts = {Part::SwitchPort}}, "It is the port.");
    EXPECT_THAT(
        textOf(built),
        AllOf(HasSubstr("UTC Symptom 905 errors in 40 s, at both ends. First seen 2031-03-04 12:00:03 UTC"),
              HasSubstr("Step 3: Move the cable"), Not(HasSubstr("scontrol"))));
    EXPECT_THAT(textOf(built.add(event::PaperworkSet{{{"first_seen", "Monday"}}})),
                HasSubstr("First seen Monday (stated) It is the port."));
    audience = Audience::Site;
    EXPECT_THAT(textOf(built), HasSubstr("scontrol update"));
}

TEST_F(SaveReport, OtherVerdictsAndOpenCasesAreServiceReports)
{
    const auto serviceReport =
        AllOf(HasSubstr("Service report"), Not(HasSubstr("RMA")), Not(HasSubstr("FAULTY")));
    for (const auto kind :
         {VerdictKind::Cleared, VerdictKind::NoFault, VerdictKind::NotHardware, VerdictKind::Inconclusive}) {
        const std::string text =
            textOf(walkedCase().conclude({.kind = kind, .confidence = 0.61}, "As issued."));
        EXPECT_THAT(text, AllOf(serviceReport, HasSubstr("As issued.")));
        EXPECT_EQ(text.find("61%") == std::string::npos, kind == VerdictKind::Inconclusive);
    }
    for (const CaseBuilder& open : {walkedCase(), CaseBuilder()})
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

    const auto pages = pagesOf(built);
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

TEST_F(SaveReport, AFieldOfOneVeryLongWordIsGivenWhole)
{
    CaseBuilder built = badPortCase();
    const std::string text =
        textOf(built.add(event::PaperworkSet{{{"contract", std::string(100'000, 'Z')}}}));
    const auto inFull = text.substr(text.find(", in full"));
    EXPECT_EQ(std::ranges::count(inFull, 'Z'), 100'000);
}

TEST_F(SaveReport, MarkupAndPlaceholdersStayText)
{
    const std::string markup = "<img src=\"logo.png\"><b>%1 %2 {0} &amp; (\\)</b> Привет";
    LinkDescription link = sampleLink();
    link.nearEnd.node = "<i>n</i>\x1b\xff" + std::string(3000, 'n');
    CaseBuilder built(link);
    built.trial("<u>t</u>", 5, true).conclude({.kind = VerdictKind::Faulty, .parts = {Part::Cable}}, markup);
    built.add(event::PaperworkSet{{{"ticket", "%1<br>"}, {"<s>key", "<hr>"}}});
    EXPECT_THAT(textOf(built), AllOf(HasSubstr(markup), HasSubstr("<i>n</i>"), HasSubstr("1 <u>t</u>"),
                                     HasSubstr("%1<br>"), HasSubstr("<s>key <hr>")));
}

TEST_F(SaveReport, OtherScriptsReadBackOrAreWarnedOf)
{
    CaseBuilder built = badPortCase();
    const auto texts = {"山田日本語光缆", "케이블", "Ελλάδα", "Zürich", "שלום"};
    std::string notes;
    for (const char* text : texts)
        notes += std::string(text) + "\n";
    built.add(event::PaperworkSet{{{"notes", notes}, {"ticket", "AB\u202E123"}}});
    std::string read = textOf(built);
    std::erase(read, ' '); // pdftotext guesses at spaces in right-to-left text
    for (const char* text : texts)
        EXPECT_THAT(read, HasSubstr(text));
    EXPECT_THAT(read, HasSubstr("AB123"));
    EXPECT_THAT(warningsAbout(outgoing(built), "a.pdf"), testing::IsEmpty());

    // Three rare scripts, of which any computer lacks at least one.
    built.add(event::PaperworkSet{{{"notes", "\U0001E8CF \U00030001 \U0001B170"}}});
    EXPECT_THAT(warningsAbout(outgoing(built), "a.pdf"), testing::ElementsAre(HasSubstr("No font here has")));
}

TEST_F(SaveReport, TheZipHoldsEveryFormWithChecksums)
{
    CaseBuilder built = twoPartsCase();
    built.add(partsRead("C-1")).add(event::ToolRan{.id = "../../x\n\\y", .out = "raw\r\n", .err = "oops"});
    built.add(*photoFrom(cameraFile(), built.record));
    const auto folder = unpacked(saved(built, "pack.ZIP"));
    EXPECT_EQ(
        outputOf({"env", "-C", folder, "LC_ALL=C", "sha256sum", "--check", "--strict", "SHA256SUMS"}),
        "report.pdf: OK\nrequest-switch_port.pdf: OK\nrequest-nic.pdf: OK\nlabel.pdf: OK\nreport.txt: OK\n"
        "report.json: OK\nreport.schema.json: OK\nreadings.csv: OK\ncase.jsonl: OK\n"
        "tools/01-parts.command.txt: OK\ntools/01-parts.txt: OK\ntools/02-------x--y.txt: OK\n"
        "tools/02-------x--y.errors.txt: OK\ntools/index.txt: OK\nphotos/photo-1.jpg: OK\n");
    EXPECT_EQ(contentOf(folder / "case.jsonl"), built.journal());
    EXPECT_EQ(contentOf(folder / "tools/01-parts.txt"), partsRead("C-1").out);
    EXPECT_THAT(contentOf(saved(built, "alone.txt")), HasSubstr("Update the records"));
    EXPECT_THAT(contentOf(folder / "report.txt"),
                AllOf(HasSubstr("SN-0042"), Not(HasSubstr("Update the records"))));
    EXPECT_EQ(contentOf(folder / "report.json"), contentOf(saved(built, "alone.json")));
    EXPECT_EQ(contentOf(folder / "readings.csv"), contentOf(saved(built, "alone.csv")));
    EXPECT_THAT(outputOf({"pdftotext", folder / "request-nic.pdf", "-"}),
                AllOf(HasSubstr("RMA request 2 of 2"), Not(HasSubstr("RMA-555"))));
}

TEST_F(SaveReport, EachBagLabelScansAtAThermalPrintersResolution)
{
    CaseBuilder built = twoPartsCase();
    built.add(event::PaperworkSet{
        {{"ticket", "工单-7\nSN: forged"}, {"switch_port_serial", std::string(5000, 'S')}}});
    const std::string pdf = saved(built, "label.pdf", {.bagLabel = true});
    outputOf({"pdftoppm", "-r", "203", "-mono", pdf, dir / "label"});
    const auto scanned = [&](const char* page) {
        return outputOf({"zbarimg", "--nodbus", "-q", "--raw", dir / page});
    };
    EXPECT_EQ(scanned("label-1.pbm"),
              "RMA: RMA-555\nPN: EX-SW40\nTicket: 工单-7 SN: forged\nCase: K7-42\nPart: switch_port\n");
    EXPECT_THAT(scanned("label-2.pbm"), testing::StartsWith("RMA: RMA-556\nSN: SN-0042\nPN: EX-200A\n"));
    EXPECT_THAT(outputOf({"pdftotext", pdf, "-"}), AllOf(HasSubstr("FAULTY"), HasSubstr("SN-0042")));

    const auto none = saveReport(outgoing(walkedCase()), dir / "none.pdf", {.bagLabel = true});
    ASSERT_FALSE(none);
    EXPECT_THAT(none.error().cause, HasSubstr("returns no part"));
}

TEST_F(SaveReport, APhotoIsKeptUprightSmallAndBareUntilItIsRemoved)
{
    CaseBuilder built = badPortCase();
    ASSERT_THAT(contentOf(cameraFile()), HasSubstr("hall 3"));
    const event::Photo photo = *photoFrom(dir / "camera.jpg", built.record);
    const QImage kept = pictureOf(photo);
    EXPECT_EQ(kept.size(), QSize(1200, 1600));
    EXPECT_LT(qGray(kept.pixel(1100, 100)), 50);
    EXPECT_GT(qGray(kept.pixel(100, 1500)), 200);
    EXPECT_THAT(jpegOf(photo), AllOf(Not(HasSubstr("hall 3")), Not(HasSubstr("Exif"))));
    EXPECT_FALSE(photoFrom(dir.write("text.jpg", "No picture"), built.record));

    built.add(photo).add(event::Photo{1, "The label"}).add(event::Photo{2, "", "bm90IGEgcGljdHVyZQ=="});
    EXPECT_THAT(textOf(built), AllOf(HasSubstr("UTC: The label"), HasSubstr("damaged in the case file")));
    EXPECT_THAT(outputOf({"pdfimages", "-list", dir / "report.pdf"}), testing::ContainsRegex("1200 +1600"));
    built.add(event::Photo{.number = 1, .removed = true});
    EXPECT_THAT(outgoing(built).journal, Not(HasSubstr(photo.jpegBase64)));
}

TEST_F(SaveReport, MaskingLeavesNoNameInAnyFileOfTheZip)
{
    CaseBuilder built = twoPartsCase();
    built.add(partsRead("C-1"))
        .add(event::ToolRan{"ping", "ping 10.20.30.40", 1, "", "leaf1 is unreachable"});
    built.add(event::PaperworkSet{{{"notes", "NODE02 and node17"}}}).add(event::Photo{1, "node02", "AAAA"});
    const auto everythingIn = [&](Masking masking) {
        std::filesystem::remove_all(dir / "unpacked");
        std::string all;
        for (const auto& entry :
             std::filesystem::recursive_directory_iterator(unpacked(saved(built, "pack.zip", {}, masking)))) {
            const std::filesystem::path& path = entry.path();
            all += path.filename();
            if (path.extension() == ".pdf")
                all += outputOf({"pdftotext", path, "-"}) + outputOf({"pdfinfo", path}) +
                       outputOf({"pdfinfo", "-meta", path});
            else if (entry.is_regular_file())
                all += contentOf(path);
        }
        outputOf({"pdfdetach", "-savefile", "case.jsonl", "-o", dir / "detached",
                  dir / "unpacked/request-nic.pdf"});
        return all + contentOf(dir / "detached");
    };
    const std::string plain = everythingIn(Masking::None);
    const std::string masked = everythingIn(Masking::WithoutPhotos);
    for (const char* secret :
         {"node02", "NODE02", "node17", "leaf1", "gpu-047", "hpc.example", "10.20.30.40", "photo-1"}) {
        EXPECT_NE(plain.find(secret), std::string::npos) << secret;
        EXPECT_EQ(masked.find(secret), std::string::npos) << secret;
    }
    for (const char* kept : {"Adapter mlx5_0 of host-A", "SN-0042", "helpdesk@example.org", "are masked"})
        EXPECT_NE(masked.find(kept), std::string::npos) << kept;
    EXPECT_EQ(readCase(dir / "detached")->trials.size(), 4U);
    EXPECT_THAT(warningsAbout(outgoing(built, Masking::WithPhotos), "Node02.zip"),
                testing::ElementsAre(HasSubstr("photos are not masked"), HasSubstr("In notes and messages"),
                                     HasSubstr("gives away node02")));
}

TEST_F(SaveReport, RefusesTheCaseFileUnderAnyNameAndUnknownFormats)
{
    const OutgoingCase source = outgoing(CaseBuilder());
    std::filesystem::create_directory_symlink(dir.path(), dir / "here");
    for (const auto& out : {caseFile, dir / "here/case.json"}) {
        const auto result = saveReport(source, out);
        ASSERT_FALSE(result);
        EXPECT_TRUE(result.error().badInput);
    }
    EXPECT_EQ(contentOf(caseFile), source.journal);

    const auto result = saveReport(source, dir / "report.docx");
    ASSERT_FALSE(result);
    EXPECT_TRUE(result.error().badInput);
    EXPECT_THAT(result.error().remedy, HasSubstr(".pdf, .txt, .json, .csv or .zip"));
}

TEST_F(SaveReport, AFailureLeavesNothingBehind)
{
    std::filesystem::create_directory(dir / "taken.pdf");
    const OutgoingCase source = outgoing(badPortCase());
    for (const auto& out : {dir / "taken.pdf", dir / "missing/report.zip"}) {
        const auto result = saveReport(source, out);
        ASSERT_FALSE(result);
        EXPECT_THAT(result.error().cause, HasSubstr(out.string()));
    }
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
