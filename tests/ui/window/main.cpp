#include "support/scratch_dir.h"

#include <QByteArray>
#include <gtest/gtest.h>

int main(int argc, char** argv)
{
    testing::InitGoogleTest(&argc, argv);
    // Cases and settings stay out of the home of whoever runs the tests.
    const lt::test::ScratchDir home;
    for (const char* name : {"HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"})
        qputenv(name, home.path().c_str());
    return RUN_ALL_TESTS();
}
