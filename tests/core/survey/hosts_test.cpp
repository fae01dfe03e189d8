#include "support/scratch_dir.h"
#include "survey/exports.h"
#include "survey/hosts.h"
#include "survey/survey.h"

#include <gmock/gmock.h>

namespace lt::survey {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Hosts, RangesKeepTheirPaddingAndOrder)
{
    EXPECT_THAT(*expandHosts("node[08-10,3],login1 node09"),
                ElementsAre("node08", "node09", "node10", "node3", "login1"));
    EXPECT_THAT(*expandHosts("root@r[1-2]n[9-10].ib"),
                ElementsAre("root@r1n9.ib", "root@r1n10.ib", "root@r2n9.ib", "root@r2n10.ib"));
    EXPECT_EQ(expandHosts("node[01-2048]")->back(), "node2048");
}

TEST(Hosts, BadRangesAreBadInput)
{
    for (const char* text :
         {"", " , ", "node[", "node]", "node[]", "node[5-2]", "node[a-c]", "node[1-]", "n[[1]]", "n[1--3]",
          "n[0-4294967295]", "n[1-999]x[1-999]", "-oProxyCommand=x", "a;b", "$(id)", "a!b", "@all"}) {
        const auto hosts = expandHosts(text);
        ASSERT_FALSE(hosts) << text;
        EXPECT_TRUE(hosts.error().badInput) << text;
    }
}

TEST(Hosts, FilesAreReadAsSchedulersAndEditorsWriteThem)
{
    EXPECT_THAT(
        *hostsInFile(
            "\xEF\xBB\xBF# rack 1\r\nnode01 slots=4\r\nnode01\r\n\r\n\"node[02-03]\",\rnode04:8 # new\n"
            "a, b\nfd00::1",
            "hosts"),
        ElementsAre("node01", "node02", "node03", "node04", "a", "b", "fd00::1"));
    EXPECT_THAT(*hostsInFile(std::string("\xFF\xFEn\0"
                                         "1\0\n\0",
                                         8),
                             "hosts"),
                ElementsAre("n1"));
    EXPECT_THAT(hostsInFile("node01\n\n10.0.0.2 node02\n", "hosts").error().cause,
                HasSubstr("hosts, line 3"));
    EXPECT_THAT(hostsInFile("# nothing\n", "hosts").error().cause, HasSubstr("names no host"));
}

TEST(Hosts, AnExportNeverReplacesTheirFile)
{
    const test::ScratchDir dir;
    const auto file = dir.write("hosts.csv", "# none yet\n");
    const auto running = startSurvey({.hostsBy = HostsBy::File, .hosts = file});
    EXPECT_FALSE(saveRanking(running->ranking(), file));
    EXPECT_EQ(test::contentOf(file), "# none yet\n");
    EXPECT_TRUE(saveRanking(running->ranking(), dir / "links.csv"));
}

} // namespace
} // namespace lt::survey
