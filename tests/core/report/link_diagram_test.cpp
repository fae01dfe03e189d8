#include "report/link_diagram.h"
#include "support/sample_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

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
