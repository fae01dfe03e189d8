#include "sharing/address.h"

#include <gtest/gtest.h>

namespace lt::sharing {
namespace {

TEST(Address, IsWrittenAsForScp)
{
    for (const char* text : {"login1", "tech@login1:/srv/my cases", "noc@[fe80::1]:cases/a:b"})
        EXPECT_EQ(parseAddress(text)->text(), text);
    EXPECT_EQ(parseAddress("[::1]:/tmp")->host, "::1");
    EXPECT_EQ(parseAddress("login1:~/cases")->path, "./cases");
    for (const char* text : {"", ":/tmp", "/tmp/case", "-oProxyCommand=x:/tmp", "a;b:/tmp", "login1:/a\nb"})
        EXPECT_FALSE(parseAddress(text)) << text;
    EXPECT_EQ(parseAudience(":domain users")->text(), "the group domain users");
    for (const char* text : {"", ":", "noc:rwx,o:", "noc,u", "-R"})
        EXPECT_FALSE(parseAudience(text)) << text;
}

TEST(Address, TellsACaseFromAFolderOfCases)
{
    const auto address = [](const char* text) { return sharing::parseAddress(text).value(); };
    EXPECT_EQ(address("login1").folder(), "/tmp");
    for (const char* folder : {"login1", "login1:/srv/cases", "login1:/srv/linktriage-cases/"})
        EXPECT_FALSE(address(folder).namesCase()) << folder;
    EXPECT_TRUE(address("login1:linktriage-K7-042").namesCase());
    EXPECT_EQ(address("login1:linktriage-K7-042").parent().text(), "login1:.");
    EXPECT_EQ(address("noc@login1:/tmp/linktriage-K7-042").parent().text(), "noc@login1");
    EXPECT_EQ(address("login1:/srv/cases/linktriage-K7-042").parent().text(), "login1:/srv/cases/");
}

} // namespace
} // namespace lt::sharing
