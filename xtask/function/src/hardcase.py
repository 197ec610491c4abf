"""What a checker's function may call, and the program that calls the function.

It takes the value files of the input, the answer and the output. It prints a score from 0 to 1, and
a message on standard error. If it cannot decide, it exits with 3.
"""

from __future__ import annotations

import io
import itertools
import json
import keyword
import os
import sys
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

# For each line of a value file: its name, whether it holds reals, and whether it has each case's.
_INPUT: list[tuple[str, str, str]] = []
_OUTPUT: list[tuple[str, str, str]] = []
# What the author calls the file with the function.
_NAME = "check.py"
_SOURCE = os.path.join(os.path.dirname(os.path.abspath(__file__)), "checker_function.py")

_printed = io.StringIO()
_where = ""


class Values:
    """The values of one file, or of one case of it, by their names in the format."""

    def __init__(self, values: dict[str, Any]) -> None:
        self.__dict__ = values

    def __getattr__(self, name: str) -> Any:
        raise AttributeError(f"the format has no `{name}` here, only {', '.join(self.__dict__)}")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Values) and self.__dict__ == other.__dict__

    def __repr__(self) -> str:
        return f"Values({self.__dict__})"


class _Awarded(BaseException):
    """Ends one call of the function. Its arguments are the share and the message."""


def reject(message: object = "") -> NoReturn:
    """The output is wrong."""
    _end(0, "0", f"{_where}{message or 'the checker rejected the output'}")


def award(share: float, message: object = "") -> NoReturn:
    """The output earns this share of the test, from 0 to 1. Of several cases, the least counts."""
    if not 0 <= share <= 1:
        raise ValueError(f"a share is from 0 to 1, not {share}")
    raise _Awarded(float(share), f"{_where}{message or 'the output is partly right'}")


def blame_jury(message: object = "") -> NoReturn:
    """The answer is wrong, or the output is better than it."""
    _end(3, "", f"{_where}the jury's answer is wrong: {message}".rstrip(": "))


def _end(code: int, score: str, message: str, details: str = "") -> NoReturn:
    said = f"{' '.join(message.split())[:1000]}\n{details}{_printed.getvalue()[-2000:]}"
    os.write(1, f"{score}\n".encode())
    os.write(2, said.encode(errors="replace"))
    os._exit(code)


def _as_floats(value: Any) -> Any:
    if isinstance(value, list):
        return [_as_floats(each) for each in value]
    return None if value is None else float(value)


def _read(path: str, slots: list[tuple[str, str, str]]) -> tuple[dict[str, Any], list[str]]:
    """The values by name, and the names that have an element for each case."""
    values, of_cases = {}, []
    with open(path, "rb") as lines:
        for (name, kind, extent), line in zip(slots, lines):
            key = name + "_" if keyword.iskeyword(name) else name
            values[key] = _as_floats(json.loads(line)) if kind == "real" else json.loads(line)
            if extent == "case":
                of_cases.append(key)
    return values, of_cases


def _cases(values: dict[str, Any], keys: list[str]) -> Iterator[Values]:
    """The values that each case sees. With no `keys` of its own, every case sees the same."""
    for own in zip(*(values[key] for key in keys)) if keys else itertools.repeat(()):
        case = values.copy()
        case.update(zip(keys, own))
        yield Values(case)


def _call(function: Any, arguments: Iterable[Values]) -> tuple[float, str]:
    try:
        returned = function(*arguments)
    except _Awarded as awarded:
        return awarded.args[0], awarded.args[1]
    if returned is not None:
        advice = "return nothing to accept, and call `reject` to reject"
        _end(3, "", f"{_NAME}: the function returned {returned!r:.40}; {advice}")
    return 1, ""


def _decide() -> tuple[float, str]:
    global _where
    files = [_read(*it) for it in zip(sys.argv[1:], [_INPUT, _OUTPUT, _OUTPUT])]
    module = sys.modules["checker_function"] = type(sys)("checker_function")
    module.__file__ = _SOURCE
    with open(_SOURCE, "rb") as source:
        exec(compile(source.read(), _SOURCE, "exec", dont_inherit=True), module.__dict__)  # noqa: S102
    whole, each = getattr(module, "check", None), getattr(module, "check_case", None)
    if whole is None and each is None:
        _end(3, "", f"{_NAME} must define `check(test, answer, output)`, or `check_case`")
    rulings = [(1.0, "")]
    if each is not None:
        if not files[0][1]:
            _end(3, "", "`check_case` needs a `repeat` in output.format with the input's count")
        for number, case in enumerate(zip(*(_cases(*file) for file in files)), 1):
            _where = f"case {number}: "
            rulings.append(_call(each, case))
        _where = ""
    if whole is not None:
        rulings.append(_call(whole, [Values(values) for values, _ in files]))
    return min(rulings, key=lambda ruling: ruling[0])


def _crash(error: BaseException) -> NoReturn:
    import traceback

    frames = traceback.extract_tb(error.__traceback__)
    own = [frame for frame in frames if frame.filename != __file__]
    lines = [frame.lineno for frame in own if frame.filename == _SOURCE]
    if isinstance(error, SyntaxError) and error.filename == _SOURCE:
        lines.append(error.lineno)
    summary = traceback.format_exception_only(type(error), error)
    place = f"{_NAME}, line {lines[-1]}" if lines else _NAME
    details = "".join(traceback.format_list(own[-10:]) + summary).replace(_SOURCE, _NAME)
    _end(3, "", f"{_where}{place}: {summary[-1]}", details)


def _main() -> None:
    sys.modules["hardcase"] = sys.modules[__name__]
    # Whatever the function prints must not be taken for the score or the message.
    sys.stdout = sys.stderr = _printed
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    try:
        share, message = _decide()
    except BaseException as error:  # noqa: BLE001
        _crash(error)
    _end(0, repr(share), message)


if __name__ == "__main__":
    _main()
