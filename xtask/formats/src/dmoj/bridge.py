"""Runs a problem's checker or interactor on DMOJ, by the protocol of ICPC, testlib or CMS.

DMOJ's own bridge knows only a part of testlib's, and lets no program write feedback.
Like this file, the program runs outside the sandbox. Solutions stay inside it.
"""

from __future__ import annotations

import os
import re
import subprocess
import sys
import tempfile
import threading
from pathlib import Path
from typing import Any

from dmoj.error import InternalError
from dmoj.graders.standard import StandardGrader
from dmoj.result import CheckerResult, Result
from dmoj.utils.helper_files import compile_with_auxiliary_files

HERE = Path(__file__).parent
SECONDS = 60
# A binary lasts as long as its executor does.
executors: dict[str, Any] = {}
# Starts a CMS manager, which opens its pipes by name.
CMS_MANAGER = ["/bin/sh", "-c", 'exec 3<&0 4>&1 <input >stdout; exec "$@"', "manager"]


def command(settings: Any) -> list[str]:
    main = settings["main"]
    if settings["language"] == "python":
        return [sys.executable, "-B", str(HERE / main)]
    if main not in executors:
        files = [str(HERE / name) for name in settings["files"]]
        executors[main] = compile_with_auxiliary_files(files, [], None, SECONDS)
    return [executors[main].get_executable()]


def number(text: str) -> float | None:
    try:
        value = float(text)
    except ValueError:
        return None
    return value if value >= 0 else None


def testlib_share(code: int, said: str) -> float | None:
    """`_pc(k)` exits with k or k + 50, so the code alone is no verdict. The message may quote the
    solution, so words count only where they fit the code, and of several shares the least counts.
    """
    if code in (1, 2, 4, 8):
        return 0
    own = said.partition("FAIL ")[0] if code == 3 else said
    shares = [k / 100 for k in (code, code - 50) if k >= 0 and f"partially correct ({k})" in own]
    if code == 7:
        texts = re.findall(r"(?m)^points (\S+)", said) + re.findall(r"points (\S+)", said)[:1]
        points = [value for value in map(number, texts) if value is not None]
        shares += [value / 100 if value > 1 else value for value in points]
    return min(shares, default=1 if code == 0 else None)


class Call:
    """One run of the program that `settings` describes, with its files in `folder`."""

    def __init__(
        self, settings: Any, folder: str, question: bytes, answer: bytes, interacts: bool = False
    ) -> None:
        self.folder = Path(folder)
        self.protocol = settings["protocol"]
        (self.folder / "input").write_bytes(question)
        (self.folder / "answer").write_bytes(answer)
        (self.folder / "output").touch()
        (self.folder / "feedback").mkdir()
        names = {
            "icpc": ["answer", "feedback/"],
            "testlib": ["output", "answer"],
            "cms": ["answer", "output"],
        }[self.protocol]
        paths = [os.path.join(folder, name) for name in ["input", *names]]
        self.command = [*command(settings), *paths, *settings["arguments"]]
        if self.protocol == "cms" and interacts:
            pipes = ["/dev/fd/3", "/dev/fd/4"]
            self.command = [*CMS_MANAGER, *command(settings), *pipes, *settings["arguments"]]

    def start(self, stdin: Any, stdout: Any) -> subprocess.Popen[bytes]:
        with open(self.folder / "stderr", "wb") as stderr:
            return subprocess.Popen(
                self.command, cwd=self.folder, stdin=stdin, stdout=stdout, stderr=stderr
            )

    def read(self, name: str) -> str:
        return (self.folder / name).read_text(errors="replace")

    def accepts(self, code: int) -> bool:
        share: float | None
        if self.protocol == "testlib":
            share = testlib_share(code, self.read("stderr"))
        elif self.protocol == "cms":
            share = number(self.read("stdout").partition("\n")[0]) if code == 0 else None
        else:
            share = {42: 1, 43: 0}.get(code)
        if share is None or share > 1:
            said = self.read("stderr")[-1000:]
            raise InternalError(f"the problem's program ended with {code}: {said}")
        return share == 1


def finish(process: subprocess.Popen[bytes], seconds: float) -> int:
    # Not `wait(timeout)`, which polls.
    timer = threading.Timer(seconds, process.kill)
    timer.start()
    code = process.wait()
    timer.cancel()
    return code


def passes_guard(settings: Any, folder: Path, name: str) -> bool:
    """Whether the file `name` follows the output's format. Its value files are left beside it."""
    guard = command({"language": "cpp", "main": settings["guard"], "files": [settings["guard"]]})
    paths = [str(folder / it) for it in ["input", "input-values", f"{name}-values"]]
    with open(folder / name, "rb") as stdin, open(folder / "stderr", "wb") as stderr:
        code = finish(subprocess.Popen([*guard, *paths], stdin=stdin, stderr=stderr), SECONDS)
    if code != 42 and (code, name) != (43, "output"):
        said = (folder / "stderr").read_text(errors="replace")[-1000:]
        raise InternalError(f"the reader of the {name} ended with {code}: {said}")
    return code == 42


def is_right(settings: Any, question: bytes, answer: bytes, output: bytes) -> bool:
    with tempfile.TemporaryDirectory() as folder:
        call = Call(settings, folder, question, answer)
        (call.folder / "output").write_bytes(output)
        # After an interactor, `settings` is DMOJ's own kind of table, and has no guard.
        has_guard = isinstance(settings, dict) and "guard" in settings
        if has_guard and not passes_guard(settings, call.folder, "output"):
            return False
        if has_guard and settings["takes_values"]:
            passes_guard(settings, call.folder, "answer")
            for name in ["input", "answer", "output"]:
                (call.folder / f"{name}-values").replace(call.folder / name)
        with open(call.folder / "output", "rb") as stdin, open(call.folder / "stdout", "wb") as out:
            code = finish(call.start(stdin, out), SECONDS)
        return call.accepts(code)


def check(process_output: bytes, judge_output: bytes, judge_input: bytes, **settings: Any) -> Any:
    passed = is_right(settings, judge_input, judge_output, process_output)
    return CheckerResult(passed, settings["point_value"] if passed else 0)


def drain(pipe: int) -> None:
    """The other side may still be writing, and must neither block nor die of a closed pipe."""
    while os.read(pipe, 1 << 16):
        pass
    os.close(pipe)


class Grader(StandardGrader):  # type: ignore[misc]
    """For an interactor. Each side sees the other's end only after we have noted it."""

    def grade(self, case: Any) -> Any:
        result, limit = Result(case), self.problem.time_limit
        wall_limit = case.config.wall_time_factor * limit
        with tempfile.TemporaryDirectory() as folder:
            config, question, answer = self.problem.config, case.input_data(), case.output_data()
            call = Call(config.interactor, folder, question, answer, interacts=True)
            (questions, ask), (replies, reply) = os.pipe(), os.pipe()
            interactor = call.start(questions, reply)
            solution = self._current_proc = self.binary.launch(
                time=limit,
                memory=self.problem.memory_limit,
                wall_time=wall_limit,
                stdin=replies,
                stdout=ask,
                stderr=subprocess.PIPE,
            )
            ended: list[str] = []

            def watch_interactor() -> None:
                finish(interactor, wall_limit + SECONDS)
                ended.append("interactor")
                os.close(reply)
                drain(questions)

            watcher = threading.Thread(target=watch_interactor)
            watcher.start()
            stderr = solution.stderr.read(1 << 20)
            while solution.stderr.read(1 << 16):
                pass
            solution.wait()
            ended.append("solution")
            os.close(ask)
            drain(replies)
            watcher.join()
            self.populate_result(stderr, result, solution)
            # Once the solution has failed, it does not matter how the interactor took that.
            failed_first = ended[0] == "solution" and result.result_flag
            passed = not failed_first and call.accepts(interactor.returncode)
            if passed and not result.result_flag and config.after_interactor:
                written = (call.folder / "output").read_bytes()
                passed = is_right(config.after_interactor, question, answer, written)

        if not passed and ended[0] == "interactor":
            result.result_flag, result.feedback = Result.WA, ""
        elif not passed or result.result_flag:
            result.result_flag |= Result.WA
        else:
            result.points = case.points
        case.free_data()
        return result
