#include "casefile/port_details.h"

#include <gtest/gtest.h>

namespace lt {
namespace {

TEST(PortDetails, FillOnlyWhatTheToolsLeftEmptyOfTheSamePart)
{
    PartsRead byTools;
    byTools.ends[End::Near].module = {.identity = {.serial = "OLD"}};
    byTools.ends[End::Far].module = {.identity = {.vendor = "Mellanox"}, .sentDbm = {{1.5}}};
    const PortDetails details{.chassis = {.serial = "SWITCH"},
                              .module = {"NVIDIA", "PART", "NEW"},
                              .separable = true,
                              .received = {{-2, -9}, -8, 4},
                              .sent = {{1}},
                              .celsius = 61};
    PortDetails adapters = details;
    adapters.chassis = {};

    const PartsRead parts = withDetails(byTools, {{adapters, details}});
    EXPECT_EQ(parts.ends[End::Near], byTools.ends[End::Near]) << "the module was changed in between";
    EXPECT_EQ(parts.identityOf(Part::SwitchPort, true).serial, "SWITCH");
    EXPECT_EQ(parts.identityOf(Part::SwitchModule, true), (Identity{"Mellanox", "PART", "NEW"}));
    const formats::Module& module = parts.ends[End::Far].module;
    EXPECT_EQ(module.receivedDbm, (formats::Gauge{{-2, -9}, -8, 4}));
    EXPECT_EQ(module.sentDbm, formats::Gauge{{1.5}});
    EXPECT_EQ(module.celsius, formats::Gauge{{61}});
    EXPECT_TRUE(parts.showsOptics());
}

TEST(PortDetails, ALinkDownReasonIsWordedOrGivenByItsCode)
{
    EXPECT_EQ(linkDownReasonText({2, 99, false, true}),
              "Reason at this port: too many bit errors. Reason at the other end: NVIDIA's code 99. This "
              "port's receiver gave up first.");
    EXPECT_EQ(linkDownReasonText({1}), "");
}

} // namespace
} // namespace lt
