#include "datacheck/mpi_check.h"
#include "datacheck/mpi_scripts.h"
#include "support/process.h"
#include "support/scratch_dir.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using enum DataCheck::Result;

const MpiOutput openMpi4{0, "linktriage-uid 1000\nmpirun (Open MPI) 4.1.4\n"};
const MpiOutput rightData{0, "linktriage-mpi-check right 100\n"};

/// Gives the check each output in turn, and expects it to want them all.
DataCheck checkGiven(const std::vector<MpiOutput>& outputs, const std::string& peer = "")
{
    std::map<std::string, MpiOutput, std::less<>> ran;
    for (;;) {
        const auto next = advanceMpiCheck("node02", peer, [&](std::string_view id) {
            const auto found = ran.find(id);
            return found == ran.end() ? std::nullopt : std::optional(found->second);
        });
        if (const auto* result = std::get_if<DataCheck>(&next)) {
            EXPECT_EQ(ran.size(), outputs.size());
            return *result;
        }
        ran.emplace(std::get<MpiScript>(next).id, outputs.at(ran.size()));
    }
}

TEST(MpiLibrary, EachReleaseGetsOnlyWhatItKnows)
{
    const auto options = [](const std::string& output) { return mpiLibraryFrom(output).optionsOnOneHost(); };
    EXPECT_THAT(options("linktriage-uid 0\nmpirun (Open MPI) 1.6.5"),
                AllOf(HasSubstr("self,sm,tcp"), Not(HasSubstr("root")), Not(HasSubstr("--bind-to"))));
    EXPECT_THAT(options("linktriage-uid 0\nmpirun (Open MPI) 1.8.3"),
                AllOf(HasSubstr("self,sm,vader,tcp"), HasSubstr("--allow-run-as-root")));
    EXPECT_THAT(options("linktriage-uid 0\nmpirun (Open MPI) 1.8"), Not(HasSubstr("root")));
    EXPECT_THAT(options("linktriage-uid 1000\nmpirun (OpenRTE) 3.1.6"),
                AllOf(HasSubstr("self,vader,tcp"), Not(HasSubstr("root"))));
    EXPECT_THAT(options("linktriage-uid 0\nmpirun (Open MPI) 5.0.7rc1"),
                AllOf(HasSubstr("btl_sm_eager_limit"), Not(HasSubstr("vader")), Not(HasSubstr("oob")),
                      HasSubstr("root")));
    const auto mpich = mpiLibraryFrom("linktriage-uid 0\nHYDRA build details:\n    Version:     4.0.2\n");
    EXPECT_THAT(mpich.name, HasSubstr("4.0.2"));
    EXPECT_EQ(launchOnOneHost(mpich), "mpirun -n 2 ./check");
}

TEST(MpiLibrary, AReleaseThatRefusesRootEvenItsVersionIsKnown)
{
    const ScratchDir bin;
    writeScript(bin / "mpicc", "exit 1");
    writeScript(bin / "mpirun", R"sh([ "$1" = --allow-run-as-root ] && echo "mpirun (Open MPI) 1.8.3" && exit
echo "mpirun has detected an attempt to run as root." >&2; exit 1)sh");
    const auto found =
        run({"/bin/sh", "-c", findMpiScript()}, {}, {{"PATH", bin.path().string() + ":/usr/bin:/bin"}});
    EXPECT_EQ(mpiLibraryFrom(found.out).name, "Open MPI 1.8.3");
}

TEST(MpiLibrary, TheKnownBugEndsAfterOneTenZero)
{
    for (const std::string version : {"1.2", "1.8.8", "1.10.0"})
        EXPECT_TRUE(mpiLibraryFrom("mpirun (Open MPI) " + version).hasKnownBug()) << version;
    for (const std::string version : {"1.10.1", "2.0.0", "10.1.0", "unknown"})
        EXPECT_FALSE(mpiLibraryFrom("mpirun (Open MPI) " + version).hasKnownBug()) << version;
}

TEST(MpiCheck, WrongOnOneHostNeedsNoPeerAndGivesANote)
{
    const auto check = checkGiven(
        {{0, "mpirun (Open MPI) 1.8.3\n"}, {139, "[1,0]<stdout>:linktriage-mpi-check wrong 3 1024 -8\n"}},
        "node01");
    EXPECT_EQ(check.result, WrongOnOneHost);
    EXPECT_THAT(check.detail, AllOf(HasSubstr("index 1,024"), HasSubstr("8 bytes towards the start"),
                                    HasSubstr("up to 1.10.0")));
    EXPECT_THAT(maintainersNote(check), testing::Contains(HasSubstr("--mca btl self,sm,vader,tcp")));
}

TEST(MpiCheck, OnlyTheProgramsOwnLineCounts)
{
    const std::vector<std::pair<MpiOutput, std::string>> launches{
        {{0, "all is well\n"}, "status 0"},
        {{1, "", "--------\nwrong data type\x1b[2J\n"}, "\"wrong data type [2J\""},
        {{0, "linktriage-mpi-check wrong 3 99999 8\n"}, "before the check did"},
        {{1, "", "linktriage-mpi-check wrong 3 1024 8\n"}, "status 1"},
        {{std::nullopt, "linktriage-mpi-check wrong 3 1024 1", "", "It did not finish."}, "did not finish"},
        {{mpi_status::notCompiled, "", "gcc: not found"}, "could not compile"}};
    for (const auto& [launch, reason] : launches) {
        const auto alone = checkGiven({openMpi4, launch}, "node01");
        EXPECT_EQ(alone.result, NotTested) << reason;
        EXPECT_THAT(alone.detail, HasSubstr(reason));
        const auto across = checkGiven({openMpi4, rightData, launch}, "node01");
        EXPECT_EQ(across.result, Right) << reason;
        EXPECT_THAT(across.detail, AllOf(HasSubstr("not tested across"), HasSubstr(reason)));
        EXPECT_THAT(maintainersNote(across), testing::IsEmpty());
    }
}

TEST(MpiCheck, APeersNameStaysAName)
{
    EXPECT_EQ(plainHostName("tech@node01.ib"), "node01.ib");
    for (const std::string name : {"a;b", "$(b)", "-oProxyCommand=b", "a b", "a,b", "tech@"})
        EXPECT_THAT(checkGiven({openMpi4, rightData}, name).detail, HasSubstr("not a plain host name"));
}

TEST(MpiCheck, ASitesExcludedInterfacesDontTakeTcpAway)
{
    const MpiLibrary mpi = mpiLibraryFrom(run({"/bin/sh", "-c", findMpiScript()}).out);
    for (const std::string list : {"btl_tcp_if_exclude", "oob_tcp_if_exclude"}) {
        const ScratchDir home;
        home.write(".openmpi/mca-params.conf", list + " = docker0\n");
        const auto ran =
            run({"/bin/sh", "-c", oneHostScript(mpi)}, {},
                {{"HOME", home.path()}, {"OMPI_MCA_" + list, "virbr0"}, {"OMPI_MCA_btl_base_verbose", "30"}});
        EXPECT_THAT(ran.out, HasSubstr("linktriage-mpi-check right 100")) << list << ran.err;
        EXPECT_THAT(ran.err, HasSubstr("btl: tcp: attempting to connect")) << list;
    }
}

TEST(MpiCheck, ANodeWithoutMpiIsNotTested)
{
    const ScratchDir empty;
    const auto found = run({"/bin/sh", "-c", findMpiScript()}, {}, {{"PATH", empty.path()}});
    const auto check = checkGiven({{found.status, found.out, found.err}});
    EXPECT_EQ(check.result, NotTested);
    EXPECT_THAT(check.detail, HasSubstr("node02 has no mpicc"));
}

} // namespace
} // namespace lt::test
