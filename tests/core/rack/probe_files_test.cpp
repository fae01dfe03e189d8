#include "rack/probe_files.h"
#include "support/programs.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::SizeIs;

TEST(Probes, AreFoundForEachMachineWithTheInstalledOnesFirst)
{
    const ScratchDir prefix;
    auto header = contentOf(builtProbe).substr(0, 64);
    const auto put = [&](const std::string& folder, unsigned char machine) {
        header[18] = static_cast<char>(machine); // e_machine
        return prefix.write(folder + "/linktriage-probe", header);
    };
    EXPECT_THAT(findProbes(prefix / "bin"), SizeIs(0));
    const auto beside = put("bin", 62);
    EXPECT_EQ(findProbes(prefix / "bin").at(0).path, beside);
    const auto arm = put("libexec/linktriage/probes/aarch64", 183);
    const auto intel = put("libexec/linktriage/probes/x86_64", 62);
    const auto found = findProbes(prefix / "bin");
    ASSERT_THAT(found, SizeIs(2));
    EXPECT_EQ(std::pair(found[0].machine, found[0].path), std::pair(std::string("aarch64"), arm));
    EXPECT_EQ(std::pair(found[1].machine, found[1].path), std::pair(std::string("x86_64"), intel));
}

} // namespace
} // namespace lt::test
