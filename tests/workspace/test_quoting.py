import json
import subprocess
import sys

import pytest

from immanqt.workspace.quoting import VERBATIM, command_line

WORDS = ["a b.csv", "$HOME", "20%", "%PATH%", "30%", ">=6", 'a "b"', "it's", "x&y", "C:\\a b\\", ""]


def test_the_shell_passes_on_every_word(tmp_path):
    echo = tmp_path / "echo.py"
    echo.write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line(WORDS).replace("immanqt", f'"{sys.executable}" "{echo}"', 1)
    passed = json.loads(subprocess.check_output(line, shell=True))
    assert passed == [VERBATIM] * (sys.platform == "win32") + WORDS


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        (r"C:\año\a.csv", r"C:\año\a.csv"),
        ("SE@10", "SE@10"),
        ("@a", '"@a"'),
        ("5;q3", '"5;q3"'),
        ("20%", '"20%"'),
        ("$a.csv", '--% "$a.csv"'),
        ("a`b", '--% "a`b"'),
        ("a%PATH%b", '--% "a"%"PATH"%"b"'),
        ('a\\"b', '--% "a\\\\""b"'),
        ("a b\\", '--% "a b\\\\"'),
    ],
)
def test_on_windows(monkeypatch, word, spelt):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line([word]) == f"immanqt {spelt}"
