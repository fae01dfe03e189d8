#include "lab_case.h"
#include "support/scripted_technician.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

struct SwitchLinkOutcome {
    json::Value verdict;
    std::string progress;
    std::string report;
};

/// The cable from leaf1 port 8 to spine1 port 1, which is node01's only way to spine1.
SwitchLinkOutcome diagnoseSwitchLink(const std::string& device, IbsimTechnician::Fault fault)
{
    LabCase<IbsimLab> lab("node01", quickSettings);
    IbsimTechnician technician(lab.lab, {std::move(fault)}, {R"("leaf1"[8])", "spine1", 1});
    const std::vector<std::string> options{"--device", device, "--spare-nics", "1"};
    {
        CliSession first(lab.arguments(options));
        EXPECT_EQ(first.next()["id"], "switch-link");
        first.process().closeInput();
        first.process().wait();
    }
    auto verdict = lab.finish(options, [&](const Step& step) { technician.perform(step); });
    run({cli, "report", lab.dir / "case", "-o", lab.dir / "report.txt"});
    return {std::move(verdict), lab.progress, contentOf(lab.dir / "report.txt")};
}

TEST(SwitchLink, TheFarSwitchsPortIsProvedByAMove)
{
    // Named by the end that can't be reached while the cable is out.
    const auto [verdict, progress, report] =
        diagnoseSwitchLink("spine1:1", {Unit{Part::SwitchPort}, {End::Far}});
    EXPECT_EQ(verdict["parts"], json::Value::array({"switch_port"})) << progress;
    EXPECT_THAT(progress, HasSubstr("Move the cable from spine1 port 1 to port 3"));
    EXPECT_THAT(report, AllOf(HasSubstr("spine1 port 1 is faulty"), HasSubstr("leaf1 port 8"),
                              Not(HasSubstr("dapter"))));
}

TEST(SoakSwitchLink, TheNearSwitchsPortIsNamedAsOne)
{
    const auto [verdict, progress, report] =
        diagnoseSwitchLink("0x0002c90300b10000:8", {Unit{Part::Nic}, {End::Near}});
    EXPECT_EQ(verdict["parts"], json::Value::array({"nic"})) << progress;
    EXPECT_THAT(verdict["text"].get<std::string>(), HasSubstr("leaf1 port 8 is faulty, by elimination"));
    EXPECT_THAT(progress + report,
                AllOf(HasSubstr("Switch leaf1, or the line card"), Not(HasSubstr("dapter"))));
}

} // namespace
} // namespace lt::test
