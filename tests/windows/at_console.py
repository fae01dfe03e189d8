"""Runs a program under Wine in a console, answers its questions, and prints what the console showed.

Usage: at_console.py [QUESTION ANSWER]... -- PROGRAM ARGUMENT...
"""

import os
import pty
import re
import signal
import sys
import termios
import time

split = sys.argv.index("--")
answers = list(zip(sys.argv[1:split:2], sys.argv[2:split:2]))


def text_of(output: bytes) -> str:
    """Wine's console writes a blank as a move of the cursor."""
    return re.sub(r"\x1b\[[\d;?]*[A-Za-z]", "", re.sub(r"\x1b\[\d*C", " ", output.decode(errors="replace")))


def main() -> None:
    child, console = pty.fork()
    if child == 0:
        termios.tcsetwinsize(0, (200, 400))
        os.execvp("wine", ["wine", *sys.argv[split + 1:]])
    signal.alarm(120)
    output = b""
    answered = 0
    try:
        while more := os.read(console, 4096):
            output += more
            if answers and answers[0][0] in text_of(output[answered:]):
                time.sleep(0.5)
                os.write(console, answers.pop(0)[1].encode() + b"\r")
                answered = len(output)
    except OSError:  # the program has ended
        pass
    print(text_of(output))
    if answers:
        sys.exit(f"it never asked: {answers[0][0]}")


main()
