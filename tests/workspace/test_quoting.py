import json
import subprocess
import sys

import pytest

from immanqt.workspace.quoting import command_line, unescaped

WORDS = ["a b.csv", "$HOME", "20%", "%PATH%", "30%", ">=6", 'a "b"', "it's", "x&y", "C:\\a b\\", ""]


def test_the_shell_passes_on_every_word(tmp_path):
    echo = tmp_path / "echo.py"
    echo.write_text("import json, sys; print(json.dumps(sys.argv[1:]))")
    line = command_line(WORDS).replace("immanqt", f'"{sys.executable}" "{echo}"', 1)
    passed = json.loads(subprocess.check_output(line, shell=True))
    assert unescaped(passed) == WORDS


@pytest.mark.parametrize(
    ("word", "spelt"),
    [
        (r"C:\año\a.csv", r"C:\año\a.csv"),
        ("SE@10", "SE@10"),
        ("@a", '"@a"'),
        ("5;q3", '"5;q3"'),
        ("20%", '"20%"'),
        ("a~24~", '"a~24~"'),
        ("$a~24~", '--escaped "~24~a~7e~24~7e~"'),
        ("a`“b", '--escaped "a~60~~201c~b"'),
        ("a%PATH%b", '--escaped "a~25~PATH%b"'),
        ('a"b\\', '--escaped "a~22~b~5c~"'),
        ("", '--escaped "~~"'),
    ],
)
def test_on_windows(monkeypatch, word, spelt):
    monkeypatch.setattr(sys, "platform", "win32")
    assert command_line([word]) == f"immanqt {spelt}"
    assert unescaped(spelt.replace('"', "").split()) == [word]
