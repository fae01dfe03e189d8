#include "ibsim_case.h"

#include <gmock/gmock.h>

namespace lt::test {
namespace {

namespace fs = std::filesystem;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

/// A healthy link between nodes that have Debian's Open MPI, kept on loopback and off the simulator.
class MpiCase : public testing::Test {
protected:
    MpiCase()
    {
        const std::string lab = m_case.lab.dir();
        for (const std::string node : {"node01", "node02"}) {
            const fs::path login = fs::path(lab) / node / "login";
            fs::create_directory(temporary(node));
            std::string text = contentOf(login);
            text.insert(text.find('\n') + 1,
                        "export TMPDIR=" + temporary(node).string() + " ON_" + node + "=1\n");
            EXPECT_TRUE(writeFileAtomically(login, text));
        }
        install("node02", "ssh", "exec /usr/bin/ssh -F " + lab + "/ssh_config \"$@\"");
        install("node01", "orted", "unset LD_PRELOAD; exec /usr/bin/orted \"$@\"");
        install("node02", "mpirun",
                "unset LD_PRELOAD\n"
                "export OMPI_MCA_pml=ob1 OMPI_MCA_btl=self,tcp OMPI_MCA_btl_tcp_if_include=lo "
                "OMPI_MCA_oob_tcp_if_include=lo OMPI_MCA_if_base_do_not_resolve=1 OMPI_MCA_rtc=^hwloc\n"
                "exec /usr/bin/mpirun \"$@\"");
    }

    fs::path temporary(const std::string& node) const { return m_case.lab.dir() / node / "tmp"; }

    void install(const std::string& node, const std::string& tool, const std::string& script) const
    {
        writeScript(m_case.lab.dir() / node / "home/bin" / tool, script);
    }

    void plantShift(const std::string& options = "") const
    {
        install("node02", "mpicc",
                "exec /usr/bin/mpicc " + options +
                    " \"$@\" '" LINKTRIAGE_SOURCE_DIR "/tests/fixtures/shifting_mpi.c'");
    }

    /// The report, once the nodes are seen to have been left tidy.
    json::Value diagnose()
    {
        m_case.finish({"--peer", "node01"});
        const auto tidy = [&] {
            return fs::is_empty(temporary("node01")) && fs::is_empty(temporary("node02"));
        };
        EXPECT_TRUE(eventually(tidy)) << run({"find", temporary("node01"), temporary("node02")}).out;
        return shownOf(m_case.dir / "case");
    }

    IbsimCase m_case{
        {}, R"({"settle_seconds":1,"longest_quiet_spell_seconds":0,"faintest_errors_per_minute":60})"};
};

TEST_F(MpiCase, OpenMpiPassesOnOneHostAndAcrossTheLink)
{
    const auto report = diagnose();
    EXPECT_EQ(report["verdict"], "no_fault");
    EXPECT_EQ(report["data_check"]["result"], "right");
    EXPECT_THAT(report["data_check"]["detail"],
                HasSubstr("100 rounds on node02, and between node02 and node01"));
}

TEST_F(MpiCase, AShiftOnOneHostIsSoftwareAndGetsANoteInPlaceOfAnRma)
{
    plantShift();
    const auto report = diagnose();
    EXPECT_EQ(report["verdict"], "not_hardware");
    EXPECT_EQ(report["cause"], "software");
    EXPECT_EQ(report["data_check"]["first_broken_index"], 1024) << report["data_check"];
    EXPECT_EQ(report["data_check"]["shift_bytes"], 8);
    EXPECT_THAT(pdfTextOf(m_case.dir / "case"),
                AllOf(HasSubstr("maintainers"), HasSubstr("Open MPI 4."), HasSubstr("btl_vader_eager_limit"),
                      Not(HasSubstr("RMA request"))));
    run({cli, "report", m_case.dir / "case", "-o", m_case.dir / "report.zip"});
    EXPECT_EQ(run({"unzip", "-p", m_case.dir / "report.zip", "mpi_datatype_check.c"}).out,
              contentOf(LINKTRIAGE_SOURCE_DIR "/resources/mpi_datatype_check.c"));
}

// The simulator carries no test traffic, so nothing clears the nodes' memory and PCIe.
TEST_F(MpiCase, AShiftOnlyAcrossTheLinkNeedsThePayloadCheck)
{
    plantShift(R"('-DONLY_IF="ON_node01"')");
    const auto report = diagnose();
    EXPECT_EQ(report["data_check"]["result"], "wrong_across_link") << report["data_check"];
    EXPECT_EQ(report["verdict"], "inconclusive");
}

} // namespace
} // namespace lt::test
