"""The scores that hardcase and the judges' own tools give, read from what they print."""

import json
import re
import subprocess
from pathlib import Path


def on_hardcase(hardcase: Path, problem: str) -> dict[str, float]:
    """The score of each solution in partially_accepted/, by its name with no extension."""
    folder = Path(problem) / "solutions/partially_accepted"
    if not folder.is_dir():
        return {}
    call = [str(hardcase), "check", problem, str(folder), "--json"]
    reports = json.loads(subprocess.run(call, capture_output=True, check=False).stdout)
    return {Path(it["solution"]).stem: it["score"] for it in reports if it.get("score") is not None}


def on_kattis(printed: str) -> dict[str, float]:
    """The score of each submission in `verifyproblem`'s table, by its name with no extension."""
    # It rounds the total to a whole number, and each group to two decimals.
    rows = [line.split() for line in printed.partition("Submission results:")[2].splitlines()]
    return {
        Path(row[0]).stem: sum(map(float, re.findall(r"AC\(([\d.]+)\)", " ".join(row[1:]))))
        for row in rows
        if row
    }


def on_dmoj(init: str, verdicts: list[str]) -> float:
    """The points that DMOJ's site gives for these `verdicts` on the test cases of an `init.yml`."""
    total, left = 0.0, iter(verdicts)
    for entry in init.partition("test_cases:")[2].split("\n- ")[1:]:
        [points] = re.findall(r"points: ([\d.]+)", entry)
        own = [next(left) for _ in range(entry.count("in: tests/"))]
        total += float(points) * (set(own) == {"AC"})
    return total
