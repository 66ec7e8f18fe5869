"""Every feature, once, through the API, the command line and the window.

A large table takes the place of the usual three if `--only` names it, beside the steps to take.
"""

import json
import os
import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path
from time import perf_counter

from . import scripted, tables
from .features import FORMATS, USES, write_files
from .screen import virtual_screen
from .timing import Skipped, execute, failure, header, row, verdict

TABLES = ("small", "genes", "descriptors")
LARGE = ("fingerprints", "genotypes", "counts")
WAYS = ("API", "Command", "Window")


def run(wanted, quick, folder):
    names = [name for name in LARGE if wanted(name) and not wanted("")] or TABLES
    uses = [use for use in USES if wanted(use.name)]
    extensions = [extension for extension in FORMATS if wanted(f"Load {extension}")]
    if not uses and not extensions:
        return
    found = defaultdict(dict)  # by step, then by way and table: seconds and stall, or a text
    for name in names:
        table = tables.table(name, quick)
        rounded = replace(table, x=table.x.round(4))
        given = *write_files(rounded, folder / name, extensions), uses
        for way, outcomes in (
            ("Window", _in_window(*given)),
            ("API", _outcomes(scripted.api_steps(*given))),
            ("Command", _outcomes(scripted.command_steps(*given))),
        ):
            for step, outcome in outcomes.items():
                found[step][way, name] = outcome
    print(f"\nEach cell is {' / '.join(names)}.")
    header("Step", *(f"{way} (s)" for way in WAYS), "Longest stall (ms)", "Within 100 ms")
    for step, outcomes in found.items():
        _print(step, outcomes, names)


def _outcomes(steps, self_timed=False):
    outcomes = {}
    for name, work in steps:
        start = perf_counter()
        try:
            result = work()
            outcomes[name] = result if self_timed else (perf_counter() - start, 0)
        except Exception as error:  # one broken step must not cost the others
            outcomes[name] = failure(error)
    return outcomes


def _in_window(csv, files, uses):
    """In a process of its own, so that first imports count as they do for a user."""
    order = json.dumps([csv, files, [use.name for use in uses]], default=str)
    try:
        with virtual_screen() as screen:
            return json.loads(execute([sys.executable, "-m", __name__, order], os.environ | screen))
    except (Skipped, RuntimeError) as error:
        return {"The window": failure(error)}


def _print(step, outcomes, names):
    def cell(way, spell):
        each = [outcomes.get((way, name)) for name in names]
        texts = [o if isinstance(o, str) else spell(*o) if o else "–" for o in each]
        return " / ".join(texts) if any(each) else ""

    timed = [o for (way, _), o in outcomes.items() if way == "Window" and not isinstance(o, str)]
    row(
        step,
        *(cell(way, lambda seconds, _: f"{seconds:.2f}") for way in WAYS),
        cell("Window", lambda _, stall: f"{stall * 1000:.0f}") if timed else "",
        verdict(all(stall <= 0.1 for _, stall in timed)) if timed else "",
    )


def _drive(csv, files, names):
    from .window import Driver

    files = {extension: Path(file) for extension, file in files.items()}
    steps = Driver(Path(csv).parent).steps(Path(csv), files, [u for u in USES if u.name in names])
    print(json.dumps(_outcomes(steps, self_timed=True)))


if __name__ == "__main__":
    _drive(*json.loads(sys.argv[1]))
