"""Writes FOLDER/xx/LC_MESSAGES/linktriage.mo, a language in which no letter is ASCII.

usage: made_up_language.py FOLDER
"""
import re
import string
import subprocess
import sys
from pathlib import Path

LOOK_ALIKES = str.maketrans(
    string.ascii_letters, "àƀçđéƒĝĥíĵķĺɱñóþɋŕšţúѵŵхýžÀƁÇĐÉƑĜĤÍĴĶĹМÑÓÞǪŔŠŢÚѴŴХÝŽ"
)
HEADER = r'''msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\nPlural-Forms: nplurals=2; plural=n != 1;\n"
'''


def disguised(literal):
    return re.sub(r"\\.|[A-Za-z]", lambda m: m[0] if len(m[0]) > 1 else m[0].translate(LOOK_ALIKES), literal)


def translated(entry):
    source = entry[:entry.index("\nmsgstr")]
    forms = re.findall(r'^msgid(?:_plural)? ((?:".*"\n?)+)', source, re.MULTILINE)
    names = ["msgstr"] if len(forms) == 1 else ["msgstr[0]", "msgstr[1]"]
    return "\n".join([source] + [f"{name} {disguised(form.strip())}" for name, form in zip(names, forms)])


def main():
    folder = Path(sys.argv[1]) / "xx/LC_MESSAGES"
    folder.mkdir(parents=True)
    template = folder / "linktriage.pot"
    subprocess.run([Path(__file__).parents[3] / "installer/collect-texts", template], check=True)
    entries = template.read_text(encoding="utf-8").split("\n\n")[1:]
    catalogue = "\n\n".join([HEADER] + [translated(entry) for entry in entries])
    subprocess.run(["msgfmt", "--check-format", "-o", folder / "linktriage.mo", "-"],
                   input=catalogue.encode(), check=True)


if __name__ == "__main__":
    main()
