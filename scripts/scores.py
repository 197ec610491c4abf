"""The scores that the judges' own tools give, read from what they print."""

import re
from pathlib import Path


def on_kattis(printed: str) -> dict[str, float]:
    """The score of each submission that `verifyproblem` accepts, by its name with no extension."""
    found = re.findall(r"(?m)^ +\w+/(\S+) .*OK: AC \(([\d.]+)\)", printed)
    return {Path(name).stem: float(score) for name, score in found}


def on_dmoj(init: str, verdicts: list[str]) -> float:
    """The points that DMOJ's site gives for these `verdicts` on the test cases of an `init.yml`."""
    total, left = 0.0, iter(verdicts)
    for entry in init.partition("test_cases:")[2].split("\n- ")[1:]:
        [points] = re.findall(r"points: ([\d.]+)", entry)
        own = [next(left) for _ in range(entry.count("in: tests/"))]
        total += float(points) * (set(own) == {"AC"})
    return total
