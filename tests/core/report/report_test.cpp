#include "report/report.h"

#include "report/paperwork.h"
#include "report/tables.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> entriesOf(const std::vector<ReportField>& fields)
{
    std::vector<std::string> entries;
    entries.reserve(fields.size());
    for (const ReportField& field : fields)
        entries.push_back(field.key + "=" + fieldText(field));
    return entries;
}

Conclusion faulty(Part part)
{
    return {.kind = VerdictKind::Faulty, .parts = {part}};
}

TEST(Report, ABadPortReturnsItsSwitchAndInventsNoSerial)
{
    const Report report = reportOf(badPortCase().record);
    EXPECT_EQ(report.title, "RMA request");
    ASSERT_EQ(report.returns.size(), 1U);
    EXPECT_EQ(report.returns[0].title, "Switch leaf1, or the line card that holds its port 2");
    EXPECT_THAT(
        entriesOf(report.returns[0].identity),
        ElementsAre("vendor=Example Networks", "part_number=EX-SW40", "serial=", "guid=0x0002c90300ffee00"));
}

TEST(Report, WithNoSwitchTheFarPartIsThePeersAdapter)
{
    LinkDescription link = sampleLink();
    link.link.farEnd = Endpoint{.node = "node03", .device = "rxe0", .port = 1};
    const Report report = reportOf(CaseBuilder(link).conclude(faulty(Part::SwitchPort), "").record);
    EXPECT_EQ(report.returns.at(0).title, "Adapter rxe0 of node03");
    EXPECT_EQ(report.diagram.farKind, FarKind::Adapter);
}

TEST(Report, TheReturnedAdapterIsTheOriginalAndTypedValuesAreMarked)
{
    LinkDescription withSpare = sampleLink();
    withSpare.nearEnd.guid = "0x00000000000000aa";
    CaseBuilder built = walkedCase();
    built.add(event::LinkDescribed{withSpare}).conclude(faulty(Part::Nic), "");
    built.add(event::PaperworkSet{{{"nic_serial", "S1"}, {"nic_part_number", "P1"}}});
    EXPECT_THAT(entriesOf(reportOf(built.record).returns.at(0).identity),
                ElementsAre("vendor=Example Networks", "part_number=P1 (stated; the device reports EX-200A)",
                            "serial=S1 (stated)", "guid=0x0002c90300a1b2c0", "firmware=20.31.1"));
}

TEST(Report, OnlyAFaultyVerdictReturnsAnything)
{
    for (const VerdictKind kind : valuesOf<VerdictKind>()) {
        const Report report =
            reportOf(CaseBuilder().conclude({.kind = kind, .parts = {Part::Cable}}, "").record);
        EXPECT_EQ(report.rma, kind == VerdictKind::Faulty);
        EXPECT_EQ(report.returns.size(), report.rma ? 1U : 0U);
        EXPECT_EQ(report.confidence.has_value(), kind != VerdictKind::Inconclusive);
    }
}

TEST(Report, PaperworkWithNoPlaceIsStillShown)
{
    CaseBuilder built = badPortCase();
    built.add(event::PaperworkSet{{{"rack", "R12"}, {"cable_serial", "C1"}, {"switch_port_serial", "S1"}}});
    EXPECT_THAT(entriesOf(reportOf(built.record).otherPaperwork), ElementsAre("cable_serial=C1", "rack=R12"));
}

TEST(Report, AFormAsksOnlyForWhatApplies)
{
    const auto keysFor = [](const CaseRecord& record) {
        std::string keys;
        for (const PaperworkField& field : paperworkFieldsFor(record))
            keys += field.key + " ";
        return keys;
    };
    EXPECT_EQ(keysFor(CaseBuilder().record), "technician ticket contract contact notes ");
    EXPECT_EQ(keysFor(CaseBuilder().conclude(faulty(Part::Cable), "").record),
              "technician ticket rma_number contract contact ship_to notes cable_vendor cable_part_number "
              "cable_serial ");
}

TEST(Report, TrialsSayWhatChanged)
{
    std::vector<std::string> changes;
    for (const TableRow& row : trialsTable(reportOf(walkedCase().trial("Again", 1, false).record)).rows)
        changes.push_back(row.cells.at(1));
    EXPECT_THAT(changes, ElementsAre("As found", "Reseated (observed)", "Fitted spare cable 1 (observed)",
                                     "Moved to leaf1 port 5 (observed)", "None"));
}

TEST(Report, ACountWithGapsIsNeverGivenAsExact)
{
    Second saturated = secondWith(0, 3);
    saturated.ends[End::Near].unknown = {"symbol_error"};
    CaseBuilder built;
    built.startTrial("One end").cover(secondWith(0, {}), 5).endTrial(Outcome::Unusable, "Trained at 1x.");
    built.startTrial("Gaps").cover(saturated, 2).skip(7).cover(secondWith(0, 0));

    const auto rows = trialsTable(reportOf(built.record)).rows;
    EXPECT_THAT(rows.at(0).cells, ElementsAre("1 One end", "As found", "12:00:00", "5 s", "0", "not measured",
                                              "0", "Proves nothing"));
    EXPECT_THAT(rows.at(0).detail, HasSubstr("Trained at 1x."));
    EXPECT_THAT(rows.at(1).cells, ElementsAre("2 Gaps", "None", "12:00:05", "10 s", "none seen", "at least 6",
                                              "2", "Unfinished"));
    EXPECT_THAT(rows.at(1).detail,
                HasSubstr("No contact for 7 s. At node02, some counters could not tell for 2 s."));
}

TEST(DiagramOf, ShowsTheStepAtHandEvenWhileTheLinkIsDown)
{
    CaseBuilder built = walkedCase();
    built.ask(fitStep(Part::SwitchPort, 2, 10)).add(event::LinkChanged{{PortState::Down}});
    const LinkDiagram diagram = diagramOf(built.record);
    EXPECT_EQ(diagram.currentPort, 5);
    EXPECT_EQ(diagram.targetPort, 10);
    EXPECT_EQ(diagram.stateText, "Link down");
    EXPECT_TRUE(diagram.parts[Part::SwitchPort].toHandle);
    EXPECT_EQ(diagram.parts[Part::Cable], (DiagramPart{"Cable", "spare 1"}));
}

TEST(DiagramOf, MarksTheOriginalPartsOnceTheyAreFoundFaulty)
{
    const LinkDiagram diagram = diagramOf(badPortCase().record);
    EXPECT_EQ(diagram.currentPort, 2);
    EXPECT_TRUE(diagram.parts[Part::SwitchPort].faulty);
    EXPECT_EQ(diagram.parts[Part::Cable], (DiagramPart{"Cable"}));
}

} // namespace
} // namespace lt::test
