"""Called with INPUT ANSWER FEEDBACK_DIR/. Its standard input and output lead to the solution."""

import contextlib
import os
import re
import sys
from pathlib import Path
from typing import NoReturn

ACCEPT, REJECT = 42, 43
MAX_GUESSES = 30


def finish(verdict: int, message: str) -> NoReturn:
    Path(sys.argv[3], "judgemessage.txt").write_text(message + "\n")
    sys.exit(verdict)


def say(text: object) -> None:
    # A solution that has ended is noticed at the next read.
    with contextlib.suppress(BrokenPipeError):
        os.write(1, f"{text}\n".encode())


n, x = map(int, Path(sys.argv[1]).read_text().split())
words = (word for line in sys.stdin.buffer for word in line.split())
say(n)
for count in range(1, MAX_GUESSES + 1):
    word = next(words, b"")
    guess = int(word) if re.fullmatch(rb"[1-9][0-9]{0,17}", word) else 0
    if not 1 <= guess <= n:
        finish(REJECT, f"guess {count} is not a number from 1 to {n}")
    if guess == x:
        say("correct")
        if next(words, None):
            finish(REJECT, "there is more output after the right guess")
        finish(ACCEPT, f"found by guess {count}")
    say("higher" if x > guess else "lower")
finish(REJECT, f"{x} was not found in {MAX_GUESSES} guesses")
