"""Runs a Python program as a fork server.

The arguments are the solution, and the file to start: the same one, or its grader's.
The protocol is in the sandbox's fork_server.rs. The program is compiled once, and the standard
modules that it imports are loaded once. None of its own code runs before the fork.
"""

import ast
import atexit
import builtins
import gc
import os
import signal
import struct
import sys
import types
from importlib.machinery import SourceFileLoader

CONTROL, NOTES = 3, 4
SHORT_MICROS = 20_000
# The layout of the notes is that of tracer.c.
MAX_BRANCHES = 4096
COUNTS = "__hardcase_counts__"
# Loading these does nothing that a run could notice, and `random` seeds itself anew after a fork.
PRELOADED = """array bisect cmath collections copy dataclasses datetime decimal enum fractions
    functools heapq io itertools math operator queue random re statistics string threading time
    typing"""


def count_branches(tree: ast.Module) -> int:
    """Makes each block of `tree` count how often it is entered. Returns how many there are."""
    blocks: list[tuple[ast.AST, list[ast.stmt]]] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.For, ast.While)):
            blocks += [(node, node.body), (node, node.orelse)]
        elif isinstance(node, (ast.FunctionDef, ast.ExceptHandler)):
            blocks.append((node, node.body))
    for place, (owner, block) in enumerate(blocks[:MAX_BRANCHES]):
        counter = ast.parse(f"{COUNTS}[{place}] += 1").body[0]
        for part in ast.walk(counter):
            ast.copy_location(part, owner)
        block.insert(0, counter)
    return min(len(blocks), MAX_BRANCHES)


def write_trace(counts: "list[int]") -> None:
    reached = [number for pair in enumerate(counts) if pair[1] for number in pair]
    os.pwrite(NOTES, struct.pack(f"{2 + len(reached)}q", len(reached) // 2, 0, *reached), 0)


def preload(tree: ast.Module) -> None:
    for node in ast.walk(tree):
        names = [alias.name for alias in node.names] if isinstance(node, ast.Import) else []
        names += [node.module or ""] if isinstance(node, ast.ImportFrom) else []
        for name in names:
            if name in PRELOADED.split() and not os.path.exists(
                os.path.join(sys.path[0], f"{name}.py")
            ):
                __import__(name)


def parse(path: str) -> ast.Module:
    with open(path, "rb") as file:
        return ast.parse(file.read(), path)


def import_as_compiled(code: types.CodeType) -> None:
    """Makes an import of the file that `code` comes from run that, with its counters."""
    usual = SourceFileLoader.get_code

    def get_code(loader: SourceFileLoader, name: str) -> "types.CodeType | None":
        return code if loader.path == code.co_filename else usual(loader, name)

    SourceFileLoader.get_code = get_code  # type: ignore[method-assign,assignment]


def run(code: types.CodeType, program: types.ModuleType) -> None:
    """Does what the interpreter would, but for taking itself apart at the end."""
    try:
        exec(code, program.__dict__)  # noqa: S102 - running the solution is this file's job
    except SystemExit as ending:
        if ending.code not in (None, 0):
            raise
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    atexit._run_exitfuncs()
    for stream in (sys.stdout, sys.__stdout__):
        if stream and not getattr(stream, "closed", False):
            stream.flush()
    # This closes, and so flushes, the files that the program has opened itself.
    program.__dict__.clear()


def has_leftovers(group: int) -> bool:
    """Whether a run has left a file, or a process in its `group`."""
    try:
        os.killpg(group, 0)
    except OSError:
        return bool(os.listdir("."))
    return True


def serve() -> None:
    _, solution, path, *_ = sys.argv
    del sys.argv[:2]
    sys.path[0] = os.path.dirname(path)
    tree = parse(solution)
    preload(tree)
    counts = [0] * count_branches(tree) if os.environ["HARDCASE_FORK_SERVER"] == "trace" else None
    setattr(builtins, COUNTS, counts)
    code = compile(tree, solution, "exec", dont_inherit=True)
    if solution != path:
        import_as_compiled(code)
        code = compile(parse(path), path, "exec", dont_inherit=True)
    program = types.ModuleType("__main__")
    program.__dict__.update(__file__=path, __builtins__=builtins)
    sys.modules["__hardcase__"], sys.modules["__main__"] = sys.modules["__main__"], program
    # A collection in a run would touch, and so copy, every page of what is loaded.
    if hasattr(gc, "freeze"):
        gc.freeze()
    os.write(CONTROL, b"hardcase")

    while True:
        # The child is forked ahead of its request, while hardcase is busy with something else.
        child = os.fork()
        if child == 0:
            status = 1
            try:
                os.setpgid(0, 0)
                [micros] = struct.unpack("Q", os.read(CONTROL, 8))
                os.close(CONTROL)
                timer = signal.ITIMER_REAL if micros < SHORT_MICROS else signal.ITIMER_PROF
                signal.setitimer(timer, micros / 1e6)
                if counts is not None:
                    write_trace([])
                run(code, program)
                if counts is not None:
                    write_trace(counts)
                status = 0
            finally:
                os._exit(status)
        _, status, used = os.wait4(child, 0)
        if has_leftovers(child):
            return
        cpu = int((used.ru_utime + used.ru_stime) * 1e6)
        os.write(CONTROL, struct.pack("3Q", status, cpu, used.ru_maxrss))


serve()
