"""Clocks, memory and Markdown."""

import math
import subprocess
import sys
import tracemalloc
from time import perf_counter

IMMANQT = (sys.executable, "-m", "immanqt")


class Skipped(Exception):
    """Something that a row needs is not installed."""


def best(work, setup=lambda: None):
    """The least time of work(setup()), and its result. The drivers repeat by the same rule."""
    times = []
    while len(times) < 7 and sum(times) < 2:
        given = setup()
        start = perf_counter()
        result = work(given)
        times.append(perf_counter() - start)
    return min(times), result


def peak(work, given):
    """The most bytes that Python and numpy hold at once during work(given), beyond `given`."""
    tracemalloc.start()
    try:
        work(given)
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def process_peak(command):
    """Peak resident bytes. A child's count starts at its parent's size, so a small one runs it."""
    script = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(execute([sys.executable, "-c", script, *command])) * 1024


def execute(command, env=None):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, env=env)
    if done.returncode:
        raise RuntimeError(done.stderr.strip()[-300:])
    return done.stdout


def number(value):
    """Three significant digits, with no exponent."""
    return f"{value:,.{min(4, max(0, 2 - math.floor(math.log10(value or 1))))}f}"


def failure(error):
    kind = "skipped" if isinstance(error, Skipped) else f"**{type(error).__name__}**"
    return f"{kind}: {' '.join(str(error).replace('|', ' ').split())}"


def verdict(met):
    return "yes" if met else "**no**"


def header(*names):
    print()
    row(*names)
    print("|---" * len(names) + "|")


def row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)
