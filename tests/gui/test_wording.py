import re
from pathlib import Path

import numpy as np

import immanqt
from immanqt.core.messages import Flag, Message, warning
from immanqt.gui.widgets.wording import CONTROLS, worded


def test_every_option_that_reading_names_has_a_control():
    sources = (Path(immanqt.__file__).parent / "files").rglob("*.py")
    named = set(re.findall(r'Flag\("(\w+)"', "".join(path.read_text("utf-8") for path in sources)))
    assert named
    assert named <= {flag.option for flag in CONTROLS}


def test_an_option_is_a_flag_on_the_command_line_and_a_control_in_the_window():
    message = warning("Set {name} with {option}.", name="--sep", option=Flag("header_row"))
    assert str(message.about("a")) == "a: Set --sep with --header-row."
    assert worded(message.about("--sheet")) == "--sheet: Set --sep with “Header line”."
    assert message.about("a").is_warning
    assert not Message("No feature beats the chance line").is_warning


def test_luck_and_small_classes_show_above_the_result(app):
    values = np.random.default_rng(0).integers(0, 9, (23, 30))
    lines = [",".join(f"x{at}" for at in range(30)) + ",class"]
    lines += [
        ",".join(map(str, [*row, name]))
        for row, name in zip(values, "ab" * 10 + "ccc", strict=True)
    ]
    app.open(app.file("\n".join(lines)))
    app.run()
    view = app.window.tab.view
    assert "No feature beats" in view.warning.text
    assert "Classes with fewer" in view.warning.text
    app.example("wine")
    assert view.warning.text == ""


def test_a_tab_that_cannot_run_says_why(app):
    app.open(app.file("x,z\n1,2.5\n3,4.5\n5,1.5\n"))
    assert "needs classes" in app.tab("validate").stale.text
