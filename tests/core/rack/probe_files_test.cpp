#include "support/process.h"
#include "support/programs.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

#include <sstream>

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
    std::filesystem::create_directory(prefix / "bin");
    std::filesystem::copy_file(LINKTRIAGE_BIN_DIR "/linktriage-cli", prefix / "bin/linktriage-cli");
    const auto found = [&] {
        std::istringstream lines(run({prefix / "bin/linktriage-cli", "--version"}).out);
        std::string word;
        std::getline(lines, word);
        std::vector<std::string> probes;
        for (std::string machine, hash, path; lines >> word >> machine >> hash >> path;)
            probes.push_back(machine.append(" ").append(path));
        return probes;
    };
    EXPECT_THAT(found(), SizeIs(0));
    const std::string beside = put("bin", 62);
    EXPECT_THAT(found(), testing::ElementsAre("x86_64 " + beside));
    const std::string arm = put("libexec/linktriage/probes/aarch64", 183);
    const std::string intel = put("libexec/linktriage/probes/x86_64", 62);
    EXPECT_THAT(found(), testing::ElementsAre("aarch64 " + arm, "x86_64 " + intel));
}

} // namespace
} // namespace lt::test
