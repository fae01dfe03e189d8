# A toolchain for the release probe. It takes these from the environment:
#   MACHINE    x86_64 or aarch64
#   TOOLCHAIN  conda-forge's compilers and sysroots
#   LIBRARIES  Debian's -dev packages for MACHINE, unpacked
set(triplet $ENV{MACHINE}-conda-linux-gnu)
set(libraries $ENV{LIBRARIES})
set(sysroot $ENV{TOOLCHAIN}/${triplet}/sysroot)

set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR $ENV{MACHINE})
set(CMAKE_CXX_COMPILER $ENV{TOOLCHAIN}/bin/${triplet}-g++)
# Warnings are for the compiler that the tests use; this one has false alarms inside its own library.
set(CMAKE_CXX_FLAGS_INIT "-w -D_FORTIFY_SOURCE=2 -ffunction-sections -fdata-sections")
string(APPEND CMAKE_CXX_FLAGS_INIT
    " -isystem ${libraries}/usr/include -isystem ${libraries}/usr/include/$ENV{MACHINE}-linux-gnu")
set(CMAKE_EXE_LINKER_FLAGS_INIT "-static-libgcc -static-libstdc++")

set(CMAKE_LIBRARY_ARCHITECTURE $ENV{MACHINE}-linux-gnu)
set(CMAKE_LIBRARY_PATH /usr/lib/$ENV{MACHINE}-linux-gnu)
set(CMAKE_FIND_ROOT_PATH ${libraries})
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_FIND_ROOT_PATH_MODE_LIBRARY ONLY)
set(CMAKE_FIND_ROOT_PATH_MODE_PACKAGE ONLY)

# The build runs the probe, for its manual page, on the old glibc itself.
set(CMAKE_CROSSCOMPILING_EMULATOR qemu-$ENV{MACHINE} -L ${sysroot} -E LD_LIBRARY_PATH=${sysroot}/lib64)
