"""Time immanqt against its peers, across its features and at scale, and judge its defaults."""

import argparse
import os
import tempfile
from importlib import import_module
from pathlib import Path

SUITES = ("peers", "waits", "breadth", "scale", "quality", "rules")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("--suite", choices=SUITES, help="default: all")
    parser.add_argument("--only", nargs="+", metavar="TEXT", help="rows whose names hold any TEXT")
    parser.add_argument("--quick", action="store_true", help="small tables, to try the set-up")
    given = parser.parse_args()

    # Before numpy loads. The peers inherit both limits.
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    for library in ("OMP", "OPENBLAS", "MKL", "NUMBA"):
        os.environ[f"{library}_NUM_THREADS"] = "2"

    def wanted(name):
        return any(text.lower() in name.lower() for text in given.only or [""])

    for suite in [given.suite] if given.suite else SUITES:
        with tempfile.TemporaryDirectory() as folder:
            import_module(f"{__package__}.{suite}").run(wanted, given.quick, Path(folder))


if __name__ == "__main__":
    main()
