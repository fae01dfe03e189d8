"""Parses each source by itself, to find the missing includes that a unity build hides.

Usage: check_includes.py BUILD_DIR [SOURCE...]

Headers take most of the time, so they are precompiled in sets. A source gets a set only where
it includes all of it anyway, so a set never supplies a header that the source lacks.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import repeat
from pathlib import Path

COMPILER = ["clang++", "-std=c++20", "-fPIC", "-w", "-Xclang", "-fno-validate-pch"]
INCLUDE = re.compile(r'^#include ([<"])(.+?)[>"]', re.MULTILINE)
# Sources with the same first header from each line make a set. These lines only affect the speed.
SLOW_HEADERS = [
    ["gmock/gmock.h", "gtest/gtest.h"],
    ["nlohmann/json.hpp"],
    ["QStackedWidget", "QFrame", "QLabel", "QWidget", "QPainter", "QString"],
    ["wizard.h", "case_file.h", "case_record.h", "messages.h", "description.h", "result.h", "port.h"],
    ["filesystem"],
]
FEWEST_TO_SHARE = 6


def sources_in(build: Path, skip: int) -> dict[Path, list[str]]:
    """Each source with its flags, except the first `skip` of each unit."""
    sources = {}
    for unit in json.loads((build / "compile_commands.json").read_text(encoding="utf-8")):
        if Path(unit["file"]).parent.name == "Unity":
            words = shlex.split(unit["command"].replace(" -isystem ", " -isystem"))
            flags = [word for word in words if word.startswith(("-D", "-I", "-isystem"))]
            for _, name in includes_of(Path(unit["file"]))[skip:]:
                sources[Path(name).resolve()] = flags
    return sources


@cache
def includes_of(file: Path) -> list[tuple[str, str]]:
    return INCLUDE.findall(file.read_text(encoding="utf-8"))


@cache
def headers_of(file: Path, folders: tuple[Path, ...]) -> frozenset[str]:
    """Those that the file includes, itself or through headers of ours. Ours have absolute paths."""
    return frozenset().union(*(brought_by(include, file, folders) for include in includes_of(file)))


def brought_by(include: tuple[str, str], file: Path, folders: tuple[Path, ...]) -> frozenset[str]:
    bracket, name = include
    if bracket == "<":
        return frozenset({name})
    ours = next((each / name for each in (file.parent, *folders) if (each / name).is_file()), None)
    return headers_of(ours, folders) | {str(ours.resolve())} if ours and ours.suffix == ".h" else frozenset()


def may_precompile(source: Path, flags: list[str]) -> frozenset[str]:
    """Of our headers, only what the first include brings: a later one could supply what that one lacks."""
    folders = tuple(Path(flag[2:]) for flag in flags if flag.startswith("-I"))
    libraries = frozenset(name for name in headers_of(source, folders) if not os.path.isabs(name))
    return libraries.union(*(brought_by(first, source, folders) for first in includes_of(source)[:1]))


def compiles(arguments: list) -> bool:
    done = subprocess.run(COMPILER + arguments, capture_output=True, text=True, check=False)
    sys.stderr.write(done.stderr)
    return done.returncode == 0


def sets_worth_sharing(headers_by_source: Iterable[frozenset[str]]) -> set[frozenset[str]]:
    alike = defaultdict(list)
    for headers in headers_by_source:
        names = {os.path.basename(name) if os.path.isabs(name) else name for name in headers}
        kind = tuple(next((name for name in line if name in names), None) for line in SLOW_HEADERS)
        alike[kind].append(headers)
        alike[kind[:-2]].append(headers)  # for the sources whose own kind is too rare
    return {frozenset.intersection(*group) for group in alike.values() if len(group) >= FEWEST_TO_SHARE}


def precompile(headers: frozenset[str], flags: list[str], file: Path) -> Path:
    file.write_text("".join(f'#include "{name}"\n' for name in sorted(headers)), encoding="utf-8")
    result = file.with_suffix(".pch")
    if not compiles([*flags, "-fpch-instantiate-templates", "-xc++-header", file, "-o", result]):
        sys.exit("A header doesn't compile by itself.")
    return result


def main(build: Path, chosen: set[Path]) -> str | None:
    # Nothing stands before a unit's first source, so the build has checked that one.
    sources = sources_in(build, skip=0 if chosen else 1)
    if not sources or chosen - sources.keys():
        return f"{build} is no unity build of these sources. Make one with: cmake --preset test"
    headers = {source: may_precompile(source, flags)
               for source, flags in sources.items() if not chosen or source in chosen}
    shared = sorted({flag for flags in sources.values() for flag in flags
                     if flag.startswith(("-I", "-isystem", "-DLINKTRIAGE"))})
    sets = sets_worth_sharing(headers.values())
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        files = [Path(folder, f"{number}.h") for number in range(len(sets))]
        precompiled = dict(zip(sets, pool.map(precompile, sets, repeat(shared), files)))

        def passes(source: Path) -> bool:
            usable = [file for held, file in precompiled.items() if held <= headers[source]]
            largest = ["-include-pch", max(usable, key=os.path.getsize)] if usable else []
            return compiles(["-fsyntax-only", *largest, *sources[source], source])

        failed = [os.path.relpath(source) for source, ok in zip(headers, pool.map(passes, headers)) if not ok]
    return f"These don't compile by themselves: {', '.join(failed)}" if failed else None


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]), {Path(name).resolve() for name in sys.argv[2:]}))
