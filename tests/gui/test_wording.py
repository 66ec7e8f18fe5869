import re
from importlib.resources import files

import numpy as np
from babel.messages import pofile

from immanqt.core.messages import Message
from immanqt.gui.widgets.wording import CONTROLS, DOUBTS, worded


def texts(*folders):
    with (files("immanqt.resources") / "translations" / "es.po").open("rb") as stream:
        messages = [message for message in pofile.read_po(stream) if message.id]
    return [m.id for m in messages if m.locations[0][0].split("/")[1] in folders]


def test_every_flag_that_reading_names_has_a_control():
    flags = set(re.findall(r"--[a-z-]+", " ".join(texts("files", "core"))))
    assert flags
    assert flags <= set(CONTROLS)


def test_every_doubt_is_still_a_message():
    known = texts("files", "core", "analysis")
    assert [start for start in DOUBTS if not any(text.startswith(start) for text in known)] == []


def test_nested_messages_are_reworded_but_names_are_not():
    message = Message("Set {name} with --target.", name="--sep").about("--sheet")
    assert worded(message) == "--sheet: Set --sep with “Target”."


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
