#!/usr/bin/env python3
"""Packages problems, and has each judge's own tools verify the packages.

It installs those tools under target/peers, and the Debian packages that they need.
Each package is unpacked in target/verified/JUDGE/PROBLEM, beside the log of its tools.
"""

import argparse
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
import tomllib
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import peers
import scores
from peers import ROOT, TOOLS

WORK = ROOT / "target/verified"
# Only the last has a testlib checker, comparison by lines and an interactor in two files.
PROBLEM_HOMES = ["data", "docs/examples", "xtask/tests/publishing/problems"]
VERIFYING_TOOLS = ["problemtools", "bapctools", "dmoj", "online-judge-tools"]
DEBIAN = "g++ pypy3 nodejs default-jdk-headless python3-dev libseccomp-dev unzip"
DEBIAN_TEX = """pandoc tidy latexmk texlive-latex-extra texlive-fonts-recommended
    texlive-plain-generic texlive-science texlive-lang-cyrillic texlive-luatex lmodern dvisvgm
    ghostscript fonts-noto-cjk"""

# It asks for Java 21, which not every Debian has.
PROBLEMTOOLS_LANGUAGES = """java:
  compile: 'javac -encoding UTF-8 -sourcepath {path} -d {path} {files}'
"""
# `bt` exits with 1 after a mere warning. This starts its count below zero, and prints it at the end.
BT = """import atexit
from bapctools import cli, config
config.n_warn = -10**6
atexit.register(lambda: print(config.n_warn + 10**6))
cli.main()
"""
DMOJ_LANGUAGES = {".c": "C11", ".cpp": "CPP20", ".py": "PY3"}
DMOJ_VERDICTS = {
    "accepted": {"AC"},
    "partially_accepted": {"WA", "TLE", "RTE", "IR", "MLE", "OLE"},
    "wrong_answer": {"WA"},
    "time_limit_exceeded": {"TLE"},
    "run_time_error": {"RTE", "IR", "MLE", "OLE"},
}

# The judges that cannot run each kind of task, by a word that their refusal must hold.
LACKING = {
    "interact": {"plain"},
    "passes": {"kattis", "dmoj", "plain"},
    "grader": {"domjudge"},
    "_file": {"kattis", "icpc", "domjudge", "dmoj"},
    "output_only": {"kattis", "icpc", "domjudge", "dmoj"},
}


class Failure(Exception):
    """A package did not pass."""


@dataclass
class Package:
    """One problem for one judge."""

    home: Path
    with_tex: bool
    # What `package --json` said.
    report: dict[str, Any]
    # What `check` gives the solutions in partially_accepted/, by their names with no extension.
    scores: dict[str, float]

    @property
    def folder(self) -> Path:
        [folder] = (path for path in (self.home / "unpacked").iterdir() if path.is_dir())
        return folder

    @property
    def seconds(self) -> str:
        return str(self.report["time_limit_ms"] / 1000)

    def write(self, name: str, text: str) -> None:
        (self.home / name).parent.mkdir(parents=True, exist_ok=True)
        (self.home / name).write_text(text)

    def run(
        self, *command: str | Path, cwd: Path | None = None, stdin: str = ""
    ) -> tuple[int, str]:
        """Its exit code and all that it printed. It sees none of the user's settings."""
        (self.home / "tmp").mkdir(exist_ok=True)
        own = {"XDG_CONFIG_HOME": "config", "XDG_CACHE_HOME": "cache", "TMPDIR": "tmp"}
        done = subprocess.run(
            command,
            cwd=cwd or self.home,
            env=os.environ | {name: str(self.home / folder) for name, folder in own.items()},
            input=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            errors="replace",
            check=False,
        )
        printed = re.sub(r"\x1b\[[0-9;]*[A-Za-z]", "", done.stdout)
        with open(self.home / "log", "a", encoding="utf-8") as log:
            log.write(f"$ {shlex.join(map(str, command))}\n{printed}\n")
        return done.returncode, printed


def expect(holds: bool, complaint: str) -> None:
    if not holds:
        raise Failure(complaint)


def same_scores(package: Package, given: dict[str, float]) -> str:
    """Holds the scores that a judge has `given` to hardcase's own."""
    names = [name for name in package.scores if name in given]
    expect(bool(names) == bool(package.scores), "no partial solution got a score")
    for name in names:
        wanted = package.scores[name]
        expect(abs(given[name] - wanted) < 0.05, f"{name} scores {given[name]}, not {wanted}")
    return f", {len(names)} scores as `check` gives them" * bool(names)


def kattis(package: Package) -> str:
    package.write("config/problemtools/languages.yaml", PROBLEMTOOLS_LANGUAGES)
    parts = [] if package.with_tex else ["-p", "config", "data", "validators", "submissions"]
    tool = TOOLS / "problemtools/bin/verifyproblem"
    code, printed = package.run(tool, package.folder, *parts)
    expect(code == 0 and "0 errors, 0 warnings" in printed, printed)
    outcome = "verifyproblem: 0 errors, 0 warnings" + same_scores(
        package, scores.on_kattis(printed)
    )
    return outcome + ("" if package.with_tex else ", without TeX")


def icpc(package: Package) -> str:
    commands = [["validate"], ["run", "--no-generate"]] + [["pdf"]] * package.with_tex
    warnings = 0
    for command in commands:
        python = TOOLS / "bapctools/bin/python"
        code, printed = package.run(python, "-c", BT, *command, "-B", cwd=package.folder)
        expect(code == 0, printed)
        warnings += int(printed.split()[-1])
    return f"bt {', '.join(command[0] for command in commands)}: no errors, {warnings} warnings"


def domjudge(package: Package) -> str:
    """No DOMjudge runs here. The zip must be laid out as it imports, and as `bt zip --legacy` is."""
    top = package.home / "unpacked"
    for pattern in ["problem.yaml", "problem.html", "data/secret/*.in", "submissions/accepted/*"]:
        expect(any(top.glob(pattern)), f"there is no {pattern} at the top of the zip")
    limit = (top / ".timelimit").read_text()
    expect(float(limit) == float(package.seconds), "the time limit differs")
    expect((top / "domjudge-problem.ini").read_text() == f"timelimit = {limit}", "a wrong INI")
    is_custom = "validation: custom" in (top / "problem.yaml").read_text()
    expect(len(list(top.glob("output_validators/*"))) == is_custom, "a wrong output validator")
    expect(len(list(top.glob("input_validators/*"))) == 1, "not one input validator")
    inputs = list(top.glob("data/*/*.in"))
    expect(len(inputs) == package.report["tests"], "tests are missing")
    expect(all(path.with_suffix(".ans").is_file() for path in inputs), "answers are missing")
    return "laid out as its manual says"


def dmoj(package: Package) -> str:
    compilers = {"gcc11": shutil.which("gcc"), "g++20": shutil.which("g++")}
    runtime = compilers | {"python3": "/usr/bin/python3"}
    settings: dict[str, object] = {
        "problem_storage_globs": [str(package.folder)],
        "runtime": runtime,
    }
    settings |= {"compiler_time_limit": 120}
    package.write("judge.yml", json.dumps(settings))
    solutions = sorted(package.folder.glob("solutions/*/*"))
    known = [path for path in solutions if path.suffix in DMOJ_LANGUAGES]
    limits = f"-tl {package.seconds} -ml {package.report['memory_limit_mib'] * 1024}"
    script = "".join(
        f"submit {package.folder.name} {DMOJ_LANGUAGES[path.suffix]} "
        f"{path.relative_to(package.home)} {limits}\n"
        for path in known
    )
    languages = ",".join(DMOJ_LANGUAGES.values())
    tool = TOOLS / "dmoj/bin/dmoj-cli"
    flags = ["-c", "judge.yml", "--no-ansi", "--skip-self-test", "-e", languages]
    _, printed = package.run(tool, *flags, stdin=script)
    # It exits with 0 whatever happens.
    gradings = printed.split("Start grading")[1:]
    expect(len(gradings) == len(known) > 0 and "Traceback" not in printed, printed)
    given = {}
    for path, grading in zip(known, gradings):
        verdicts = re.findall(r"Test case +\d+ (\S+)", grading)
        expect(len(verdicts) >= package.report["tests"], f"{path.name} was cut short:\n{grading}")
        verdict = next((verdict for verdict in verdicts if verdict != "AC"), "AC")
        expect(verdict in DMOJ_VERDICTS[path.parent.name], f"{path} got {verdict}")
        given[path.stem] = scores.on_dmoj((package.folder / "init.yml").read_text(), verdicts)
    others = ", ".join(path.name for path in solutions if path not in known)
    outcome = f"dmoj-cli: {len(known)} verdicts as expected" + same_scores(package, given)
    return outcome + (f"; not run: {others}" * bool(others))


def plain(package: Package) -> str:
    peers.keep_oj_offline(package.home / "cache")

    def command(source: Path) -> str:
        # A solution with its grader is a folder.
        sources = sorted(source.glob("*.c*")) if source.is_dir() else [source]
        if not sources or source.suffix == ".py":
            main = source / "main.py" if source.is_dir() else source
            return shlex.join(["/usr/bin/python3", "-S", str(main)])
        if source.name == "run":
            code, printed = package.run("sh", "build", cwd=source.parent)
            expect(code == 0, printed)
            return shlex.join(["sh", str(source)])
        binary = package.home / f"{source.parent.name}.bin"
        compiler = ["gcc"] if sources[0].suffix == ".c" else ["g++", "-std=gnu++20"]
        code, printed = package.run(*compiler, "-O2", "-o", binary, *sources, "-lm")
        expect(code == 0, printed)
        return shlex.quote(str(binary))

    def is_runnable(path: Path) -> bool:
        return any(file.suffix in DMOJ_LANGUAGES for file in [path, *path.glob("*")])

    manifest = json.loads((package.folder / "hardcase.json").read_text())
    checker = manifest["checker"]
    judge = command(package.folder / checker["main"])
    scripts = {
        "icpc": f'{judge} "$1" "$3" "$TMPDIR/" <"$2"; [ $? = 42 ]',
        "cms": f"""{judge} "$1" "$3" "$2" | awk '{{ exit $1 != 1 }}'""",
    }
    if checker["protocol"] in scripts:
        package.write("judge.sh", scripts[checker["protocol"]])
        judge = "sh judge.sh"
    # oj knows only the standard streams.
    reads, writes = manifest["input_file"], manifest["output_file"]
    steps = [f"cat >{reads}"] * bool(reads) + ['"$@"'] + [f"cat {writes}"] * bool(writes)
    package.write("run.sh", " && ".join(steps))
    results = []
    for category, verdict in [("accepted", "test success"), ("wrong_answer", "test failed")]:
        sources = package.folder.glob(f"solutions/{category}/*")
        runnable = filter(is_runnable, sources)
        for source in sorted(runnable, key=lambda path: (path.suffix, path.name))[:1]:
            tool, tests = TOOLS / "online-judge-tools/bin/oj", package.folder / "tests"
            # oj leaves the stack at 8 MiB, where judges let it take the whole memory limit.
            stack = package.report["memory_limit_mib"] << 20
            solution = f"prlimit --stack={stack} sh run.sh {command(source)}"
            arguments = ["-c", solution, "--judge-command", judge, "--gnu-time", "none"]
            _, printed = package.run(tool, "test", "--silent", "-d", tests, *arguments)
            ran_all = f"{package.report['tests']} cases" in printed
            expect(verdict in printed and ran_all, printed[-3000:])
            results.append(f"{source.name} {'passes' if category == 'accepted' else 'fails'}")
    expect(bool(results), "no solution could be run")
    return f"oj test: {', '.join(results)}"


VERIFIERS: dict[str, Callable[[Package], str]] = {
    verifier.__name__: verifier for verifier in [kattis, icpc, domjudge, dmoj, plain]
}


def kinds_of(problem: Path) -> list[str]:
    path = problem / "problem.toml"
    settings = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.exists() else {}
    checker = settings.get("checker")
    has = {
        "interact": isinstance(checker, dict) and "interactor" in checker,
        "passes": settings.get("passes", 1) > 1,
        "grader": (problem / "graders").is_dir(),
        "_file": "input_file" in settings or "output_file" in settings,
        "output_only": settings.get("output_only", False),
    }
    return [kind for kind in has if has[kind]]


def verify(hardcase: Path, problem: str, judge: str, with_tex: bool) -> bool:
    name, start = Path(problem).name, time.monotonic()
    home = WORK / judge / name
    shutil.rmtree(home, ignore_errors=True)
    home.mkdir(parents=True)
    call = [str(hardcase), "package", problem, "--for", judge, "--out", str(home), "--json"]
    report = json.loads(subprocess.run(call, capture_output=True, check=False).stdout)
    try:
        if lacks := [kind for kind in kinds_of(Path(problem)) if judge in LACKING[kind]]:
            is_named = any(kind in report.get("error", "") for kind in lacks)
            expect(is_named, f"it was not refused for {lacks[0]}: {report.get('error')}")
            passed, outcome = True, f"refused by name ({lacks[0]})"
        else:
            expect("error" not in report, report.get("error", ""))
            subprocess.run(["unzip", "-q", report["file"], "-d", home / "unpacked"], check=True)
            own = scores.on_hardcase(hardcase, problem) if judge in ("kattis", "dmoj") else {}
            passed, outcome = True, VERIFIERS[judge](Package(home, with_tex, report, own))
    except Failure as failure:
        passed, outcome = False, f"see {home / 'log'}\n{failure}"
    seconds = time.monotonic() - start
    print(
        f"{'ok' if passed else 'FAILED':6} {name:20} {judge:8} {seconds:4.0f} s  {outcome}",
        flush=True,
    )
    return passed


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", help="default: all in this repository")
    parser.add_argument("--tex", action="store_true", help="typeset the statements too")
    parser.add_argument("--for", dest="judges", action="append", choices=list(VERIFIERS))
    parser.add_argument("--hardcase", type=Path, help="the program to use; default: build it")
    arguments = parser.parse_args()

    peers.install(VERIFYING_TOOLS, DEBIAN.split() + DEBIAN_TEX.split() * arguments.tex)
    hardcase = peers.hardcase(arguments.hardcase, "xtask")
    settings = [path for home in PROBLEM_HOMES for path in ROOT.glob(f"{home}/*/problem.toml")]
    problems = arguments.problems or sorted(str(path.parent) for path in settings)

    def passes(pair: tuple[str, str]) -> bool:
        return verify(hardcase, *pair, arguments.tex)

    pairs = [(problem, judge) for problem in problems for judge in arguments.judges or VERIFIERS]
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        failed = [pair for pair, passed in zip(pairs, pool.map(passes, pairs)) if not passed]
    # Some of these tools go by the clock, so a time-out may be the fault of the job beside it.
    if failed:
        print("Once more, alone:", flush=True)
    results = [passes(pair) for pair in failed]
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
