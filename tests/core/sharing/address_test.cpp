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

} // namespace
} // namespace lt::sharing
