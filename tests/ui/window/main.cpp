#include "support/scratch_dir.h"

#include <QByteArray>
#include <gtest/gtest.h>

int main(int argc, char** argv)
{
    testing::InitGoogleTest(&argc, argv);
    // Cases and settings stay out of the home of whoever runs the tests.
    const lt::test::ScratchDir home;
    for (const char* name : {"HOME", "XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().c_str());
    // Nor do the tests reach that user's desktop.
    for (const char* name : {"DBUS_SESSION_BUS_ADDRESS", "DBUS_SYSTEM_BUS_ADDRESS", "PULSE_SERVER"})
        qputenv(name, ("unix:path=" + (home / "none").string()).c_str());
    return RUN_ALL_TESTS();
}
