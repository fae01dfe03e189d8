#include "plots/diagram_painter.h"
#include "plots/link_diagram_view.h"
#include "support/sample_case.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace lt::test {
namespace {

LinkDiagram switchOf(int ports, int current, std::optional<int> target)
{
    LinkDiagram diagram{.farKind = FarKind::Switch, .currentPort = current, .targetPort = target};
    for (int number = 1; number <= ports; ++number)
        diagram.ports.push_back({number});
    return diagram;
}

std::string rowOf(const LinkDiagram& diagram, int places)
{
    std::string row;
    for (const auto& port : portsInView(diagram, places))
        row += (port ? std::to_string(port->number) : "..") + " ";
    return row;
}

TEST(Diagram, ShowsThePortsAroundThoseThatMatter)
{
    EXPECT_EQ(rowOf(switchOf(8, 2, 5), 8), "1 2 3 4 5 6 7 8 ");
    EXPECT_EQ(rowOf(switchOf(64, 30, {}), 7), ".. 28 29 30 31 32 .. ");
    EXPECT_EQ(rowOf(switchOf(128, 5, 100), 9), ".. 4 5 6 .. 99 100 101 .. ");
}

TEST(Diagram, NeverLosesOrOverflowsWithAnyPairOfPorts)
{
    for (int current = 1; current <= 24; ++current) {
        for (int target = 1; target <= 24; ++target) {
            const auto places = portsInView(switchOf(24, current, target), 8);
            ASSERT_LE(places.size(), 8U);
            for (const int wanted : {current, target})
                ASSERT_EQ(std::count(places.begin(), places.end(), DiagramPort{wanted}), 1);
        }
    }
}

/// Black where it is dark and white elsewhere, as a photocopy would have it.
QImage photocopyOf(const LinkDiagram& diagram)
{
    LinkDiagramView view;
    view.setDiagram(diagram);
    view.resize(view.sizeHint());
    return view.grab().toImage().convertToFormat(QImage::Format_Mono, Qt::MonoOnly | Qt::ThresholdDither);
}

TEST(Diagram, EveryStateShowsWithoutColour)
{
    const LinkDiagram plain = diagramOf(walkedCase({.kit = {.optics = true}}).record);
    std::vector<LinkDiagram> states(3, plain);
    states[1].state = PortState::Down;
    states[2].targetPort = 10;
    for (const Part part : valuesOf<Part>()) {
        states.emplace_back(plain).parts[part].toHandle = true;
        states.emplace_back(plain).parts[part].faulty = true;
    }
    for (const FarKind kind : {FarKind::Adapter, FarKind::Unknown})
        states.emplace_back(plain).farKind = kind;

    std::vector<QImage> copies;
    for (const LinkDiagram& state : states) {
        const QImage copy = photocopyOf(state);
        EXPECT_EQ(std::count(copies.begin(), copies.end(), copy), 0) << "state " << copies.size();
        copies.push_back(copy);
    }
    EXPECT_TRUE(photocopyOf(plain) == copies.front());
}

TEST(Diagram, AFaultsBadgeKeepsClearOfALongSwitchName)
{
    LinkDiagram diagram = switchOf(8, 4, {});
    diagram.farNode = "MF0;row12-rack07-leaf01:MQM8700/U1 Quantum";
    const auto nameRow = [&] {
        const QImage copy = photocopyOf(diagram);
        return copy.copy(0, 0, copy.width(), copy.height() / 5);
    };
    const QImage sound = nameRow();
    diagram.parts[Part::SwitchPort].faulty = true;
    EXPECT_TRUE(nameRow() == sound);
}

} // namespace
} // namespace lt::test
