#include "link/port_label.h"

#include <gtest/gtest.h>

namespace lt::test {
namespace {

std::string labelled(std::size_t ports, int laneMbps, int logical, const char* name = "leaf1")
{
    LinkDescription link{
        .link = {PortState::Active, LinkRate{4, laneMbps}, Endpoint{.node = name, .isSwitch = true}}};
    link.switchPorts.resize(ports);
    return portText(labelOf(link, logical), logical);
}

TEST(PortLabels, AreTheLogicalNumbersOnAnUnsplitSwitch)
{
    EXPECT_EQ(labelled(36, 25'000, 17), "port 17");
    EXPECT_EQ(labelled(41, 50'000, 40), "port 40");
}

TEST(PortLabels, FollowSplitPortsAndTwinPortCages)
{
    EXPECT_EQ(labelled(81, 50'000, 17), "port 9 (logical 17)");
    EXPECT_EQ(labelled(81, 50'000, 18), "port 9/2 (logical 18)");
    EXPECT_EQ(labelled(65, 100'000, 17), "port 9/1 (logical 17)");
    EXPECT_EQ(labelled(65, 50'000, 64, "MF0;leaf1:MQM9700/U1"), "port 32/2 (logical 64)");
    EXPECT_EQ(labelled(129, 100'000, 36), "port 9/2/2 (logical 36)");
}

TEST(PortLabels, SaySoWhereTheyAreUncertain)
{
    EXPECT_EQ(labelled(64, 50'000, 17), "port 9/1 (logical 17; the label is a guess)");
    EXPECT_EQ(labelled(144, 200'000, 17), "port 17 (logical; its label may differ)");
}

TEST(PortLabels, AreUncertainWhereThePortsCouldNotBeListed)
{
    EXPECT_EQ(labelled(0, 50'000, 17), "port 17 (logical; its label may differ)");
    EXPECT_EQ(labelled(12, 50'000, 17), "port 17 (logical; its label may differ)");
}

TEST(PortLabels, AreUncertainOnADirectorsChips)
{
    for (const char* chip :
         {"ISR9288/ISR9096 Voltaire sLB-24", "Voltaire sLB-4018 Line 1 Chip 1", "MF0;core1:SX6536/L01/U1"})
        EXPECT_EQ(labelled(24, 10'000, 13, chip), "port 13 (logical; its label may differ)") << chip;
    EXPECT_EQ(labelled(81, 50'000, 17, "MF0;core1:MCS8500/L01/U2"),
              "port 17 (logical; its label may differ)");
    EXPECT_EQ(labelled(36, 10'000, 13, "MF0;leaf1:SX6036/U1"), "port 13");
}

} // namespace
} // namespace lt::test
