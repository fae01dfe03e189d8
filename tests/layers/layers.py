"""Checks that includes run one way, and that POSIX stays in few places. Usage: layers.py SOURCE_DIR"""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# A layer may include itself and those on later lines, but not its neighbours on the same line.
LEVELS = [
    {"app"},
    {"ui"},
    {"core/wizard", "core/work"},
    {"core/report", "core/reading"},
    {"core/survey"},
    {"core/latency", "core/monitoring", "core/records", "core/safety", "core/sharing"},
    {"core/rack", "core/practice", "core/casefile"},
    {"core/switches"},
    {"core/nodetools", "core/schedulers"},
    {"core/diagnosis", "core/datacheck", "core/ssh", "core/formats", "core/protocol"},
    {"core/link"},
    {"core/base"},
]
MAY_INCLUDE = {layer: {layer}.union(*LEVELS[depth + 1:])
               for depth, level in enumerate(LEVELS) for layer in level}
MAY_INCLUDE["core/practice"] |= {"core/rack", "core/safety"}
# The probe runs on a node, and only its main() knows it.
MAY_INCLUDE["core/probe"] = {"core/probe", "core/protocol", "core/link", "core/base"}
MAY_INCLUDE["app"].add("core/probe")

# A system's own calls are in folders named after it. The probe runs only on Linux.
SYSTEM_FOLDERS = {"core/base", "core/ssh", "ui/desktop"}
POSIX_LAYERS = {"core/probe", "tests"}
POSIX_FILES = {"app/probe/main.cpp", "core/base/sockets.h"}
POSIX_HEADER = re.compile(
    r"(arpa|linux|net|netinet|sys)/|(aio|dirent|dlfcn|elf|endian|fcntl|fnmatch|getopt|glob|grp|iconv|ifaddrs"
    r"|langinfo|libgen|netdb|poll|pthread|pty|pwd|regex|sched|semaphore|signal|spawn|strings|syslog|termios"
    r"|unistd|utime|wordexp)\.h$")
WINDOWS_HEADER = re.compile(r"(io|windows|winsock2)\.h$")

# MinGW frees a thread's own variables before it destroys them. This file's are only the main thread's.
THREAD_LOCAL_FILES = {"core/rack/node_rack.cpp"}

INCLUDE = re.compile(r'\s*#\s*include\s*[<"]([^>"]+)[>"]')
QT_HEADER = re.compile(r"Q[A-Zt]|q[a-z]+\.h$")


def layer_of(path: Path) -> str:
    return "/".join(path.parts[:2]) if path.parts[0] == "core" else path.parts[0]


def is_for(system: str, path: Path) -> bool:
    return path.parent.name == system and path.parent.parent.as_posix() in SYSTEM_FOLDERS


def included_layer(root: Path, source: Path, name: str) -> str | None:
    """Nothing for a header that isn't ours."""
    for folder in (source.parent, root / "core", root / "ui", root / "tests", root):
        header = (folder / name).resolve()
        if header.is_file() and header.is_relative_to(root):
            return layer_of(header.relative_to(root))
    return None


def objection(root: Path, source: Path, name: str) -> str | None:
    path = source.relative_to(root)
    layer = layer_of(path)
    if name.startswith("libssh/") and (layer != "core/ssh" or source.suffix != ".cpp"):
        return "only the .cpp files of core/ssh may include libssh"
    target = included_layer(root, source, name)
    if "/windows/" in name or WINDOWS_HEADER.match(name):
        allowed = is_for("windows", path) or layer == "tests" or path.as_posix() == "core/base/sockets.h"
        return None if allowed else "Windows' calls belong in a windows/ folder, such as core/base/windows"
    if target is None and POSIX_HEADER.match(name) and not is_for("windows", path):
        allowed = layer in POSIX_LAYERS or path.as_posix() in POSIX_FILES or is_for("linux", path)
        return None if allowed else "POSIX calls belong in a linux/ folder, such as core/base/linux"
    if target is None:
        return "core may not include Qt" if layer.startswith("core/") and QT_HEADER.match(name) else None
    if layer in MAY_INCLUDE and target not in MAY_INCLUDE[layer]:
        return f"{layer} may not include {target}"
    return None


def breaches(root: Path) -> Iterator[str]:
    sources = sorted(path for top in ("app", "core", "tests", "ui") for path in (root / top).rglob("*")
                     if path.suffix in (".cpp", ".h"))
    if not sources:
        yield f"{root}: no sources"
    for layer in sorted({layer_of(source.relative_to(root)) for source in sources} - {"tests", *MAY_INCLUDE}):
        yield f"{layer}: has no level; give it one in tests/layers/layers.py"
    for source in sources:
        path = source.relative_to(root)
        only_linux = layer_of(path) in POSIX_LAYERS or is_for("linux", path)
        for number, line in enumerate(source.read_text(encoding="utf-8").splitlines(), start=1):
            if "thread_local" in line and not only_linux and path.as_posix() not in THREAD_LOCAL_FILES:
                yield f"{path}:{number}: on Windows, a thread_local corrupts the heap when its thread ends"
            if (include := INCLUDE.match(line)) and (why := objection(root, source, include[1])):
                yield f"{path}:{number}: {include[1]}: {why}"


if __name__ == "__main__":
    sys.exit("\n".join(breaches(Path(sys.argv[1]).resolve())) or 0)
