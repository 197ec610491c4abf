"""Runs grader.py as the judge does. Put your solution.py beside it, and run `python3 main.py`."""

import os
import sys

# A solution that imports the grader must get the running copy, not a second one with its own state.
sys.modules["grader"] = sys.modules["__main__"]
with open(os.path.join(os.path.dirname(__file__), "grader.py"), "rb") as _file:
    _code = compile(_file.read(), _file.name, "exec")
exec(_code)  # noqa: S102 - running the grader is this file's job
