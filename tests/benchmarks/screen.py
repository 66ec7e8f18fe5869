"""A virtual screen, and the time until a program shows its window on it."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from time import perf_counter, sleep

from .timing import Skipped


@contextmanager
def virtual_screen():
    """Gives the environment variables that lead to it."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        raise Skipped("Xvfb or xdotool is not installed")
    command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1440x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield {"DISPLAY": f":{int(server.stdout.readline())}", "QT_QPA_PLATFORM": "xcb"}
        finally:
            server.terminate()


def time_to_window(command, title, home):
    """The least of three starts, since the first one fills the program's caches."""
    folders = {f"XDG_{kind}_HOME": str(home) for kind in ("CONFIG", "DATA", "CACHE")}
    with virtual_screen() as screen:
        return min(_start(command, title, os.environ | screen | folders) for _ in range(3))


def _start(command, title, env):
    search = ["xdotool", "search", "--onlyvisible", "--name", title]
    start = perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, env=env, **quiet) as program:
        try:
            while subprocess.run(search, env=env, **quiet).returncode:
                if program.poll() is not None or perf_counter() - start > 60:
                    raise RuntimeError(f"no window named {title} appeared")
                sleep(0.01)
            return perf_counter() - start
        finally:
            program.kill()
