"""What shells and systems do differently: wildcards, encodings, pipes and absent streams."""

import ctypes
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from immanqt.__main__ import main

COMMAND = [sys.executable, "-m", "immanqt"]


def test_wildcards_are_expanded_in_order(cli):
    Path("set [1]").mkdir()
    for name in ("b.csv", "a.csv", "c.tsv"):
        Path("set [1]", name).write_text("x,y\n1,2\n3,5\n4,7\n")
    assert cli("compare", "set [1]/*.csv").frame()["dataset"].tolist() == ["a", "b"]
    assert cli("info", "set [1]/?.tsv").out.startswith("c\n")
    assert "*.xlsx" in cli("info", "*.xlsx", code=2).err


def test_a_line_that_was_escaped_for_windows(cli):
    Path("$a.csv").write_text("x,y\n1,2\n3,5\n4,7\n")
    assert cli("--escaped", "info", "~24~a.csv").out.startswith("$a\n")


def test_both_streams_are_utf8(tmp_path):
    (tmp_path / "a.csv").write_text("β,class\n1,α\n2,α\n3,ñ\n4,ñ\n", encoding="utf-8")
    env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = subprocess.run([*COMMAND, "rank", tmp_path / "a.csv"], env=env, capture_output=True)
    assert done.stdout.decode().splitlines()[1].startswith("1,β,")
    assert "Classes: α (2), ñ (2)." in done.stderr.decode()


@pytest.mark.parametrize("command", ["rank --example iris", "rank --help"])
def test_a_reader_that_has_left_is_no_error(command):
    reader, writer = os.pipe()
    os.close(reader)
    both = subprocess.run([*COMMAND, *command.split()], stdout=writer, stderr=writer)
    one = subprocess.run([*COMMAND, *command.split()], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (both.returncode, one.returncode) == (0, 0)
    assert b"Error" not in one.stderr


@pytest.fixture
def boxes(monkeypatch):
    """Gives a function that runs a command as Windows does without a console, and its boxes."""

    def run(*arguments):
        shown = []
        user32 = SimpleNamespace(MessageBoxW=lambda _owner, text, *_: shown.append(text))
        with monkeypatch.context() as patch:
            patch.setattr(ctypes, "windll", SimpleNamespace(user32=user32), raising=False)
            patch.setattr("immanqt.cli.streams.sys", fake := SimpleNamespace(platform="win32"))
            fake.stdout = fake.stderr = fake.__stderr__ = None
            try:
                status = main(arguments)
            except SystemExit as stop:
                status = stop.code
        fake.stdout.close()
        fake.stderr.close()
        return status, shown

    return run


def test_without_a_console_a_refusal_is_shown_in_a_box(boxes):
    assert boxes("rank") == (2, ["Name a file, or try --example."])
    assert boxes("--bad") == (2, ["unrecognized arguments: --bad. See immanqt --help."])


def test_a_command_needs_no_streams(tmp_path):
    code = "import sys; sys.stdout = sys.stderr = None; from immanqt.__main__ import main; "
    code += "sys.exit(main())"
    command = ["rank", "--example", "wine", "--reduced", tmp_path / "a.csv", "--best", "1"]
    assert subprocess.run([sys.executable, "-c", code, *command]).returncode == 0
    assert (tmp_path / "a.csv").read_text().startswith("flavanoids,class\n")
