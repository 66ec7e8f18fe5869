"""From a plain Open to the table that was meant."""

import pytest

from immanqt.gui.dialogs.reading import ImportDialog

GCT = "#1.2\n2\t4\nName\tDescription\ta\tb\tc\td\ng1\tone\t1\t2\t8\t9\ng2\ttwo\t5\t3\t4\t6\n"
CLS = "4 2 1\n# ALL AML\n0 0 1 1\n"


def ready_dialog(app):
    dialog = app.dialog(ImportDialog)
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    app.settle()
    return dialog


@pytest.fixture
def genes(app):
    lines = ["gene," + ",".join(f"S{at}" for at in range(12))]
    lines += [
        f"G{row}_at," + ",".join(str(row * at % 97) for at in range(12)) for row in range(3000)
    ]
    app.open(app.file("\n".join(lines)))
    return app.window.datasets.hint


def test_unsure_signs_open_the_dialog_which_replaces_the_misread_table(app, genes):
    assert "“Features are in rows”" in genes.text
    labels = "id,class\n" + "".join(f"S{at},{'ab'[at % 2]}\n" for at in range(12))
    dialog = app.dialog(ImportDialog)
    assert dialog.in_rows.isChecked()
    dialog.labels.setText(str(app.file(labels, "labels.csv")))
    ready_dialog(app).accept()
    app.settle()
    (data,) = app.state.datasets
    assert (data.rows, len(data.features), data.names[data.target]) == (12, 3000, "class")
    assert genes.text == ""


def test_one_click_turns_the_table_round_and_back(app, genes):
    app.dialog(ImportDialog).reject()
    for button, rows in ((genes.turn, 12), (app.window.datasets.turn, 3000)):
        button.click()
        app.settle()
        assert [data.rows for data in app.state.datasets] == [rows]
        assert genes.text == ""
    assert "Rows: 3,000 (G0_at, G1_at, …)" in app.window.datasets.summary.text()


def test_damaged_columns_are_named_above_a_result_until_they_are_set_aside(app):
    rows = [
        f"{7121 + 3 * at if at % 5 else 6.51},{at * 7 % 11}.5,{'ab'[at % 2]}" for at in range(30)
    ]
    app.open(app.file("\n".join(["AMW,x,class", *rows])))
    app.tab("rank")
    assert any(n.is_warning and "AMW" in str(n) for n in app.run().notices)
    app.window.datasets.hint.set_aside.click()
    app.settle()
    assert app.run().features == ["x"]
    assert app.window.datasets.hint.text == ""


def test_a_closed_hint_stays_closed(app, genes):
    genes.closed.emit()
    app.window.controller.changed.emit()
    assert genes.text == ""


def test_a_cls_file_joins_the_table_that_it_comes_with(app):
    app.open(app.file(CLS, "classes.cls"), app.file(GCT, "genes.gct"))
    (data,) = app.state.datasets
    assert list(data.categories[data.target]) == ["ALL", "AML"]


def test_a_cls_file_alone_is_for_the_ticked_table(app):
    classes = app.file(CLS, "genes.cls")
    app.open(classes)
    assert "only classes" in app.window.error.text
    app.open(app.file(GCT, "genes.gct"))
    app.open(classes)
    ready_dialog(app).accept()
    app.settle()
    (data,) = app.state.datasets
    assert data.names[data.target] == "class"


def test_the_preview_heads_columns_as_the_file_does(app):
    app.window.opener.ask_options(app.file("rank,k,x,x,class\n1,2,3,4,a\n5,6,7,8,b\n"))
    assert ready_dialog(app).cells.table.headings == ["rank", "k", "x", "x", "class"]


def test_a_question_names_the_choices_of_the_dialog(app):
    app.open(app.file("x,IC50\n1,5\n2,>10000\n3,7\n4,80\n5,9.5\n6,11\n"))
    problem = app.dialog(ImportDialog).problem
    app.qtbot.waitUntil(lambda: "“Take as the bound” or “Take as missing”" in problem.text)
    assert "--" not in problem.text


def test_one_click_makes_the_groups_of_the_samples_names_the_target(app):
    samples = [f"{group}_rep{number}.bam" for group in ("wt", "ko") for number in (1, 2, 3)]
    lines = [",".join(["Geneid,Chr,Start,End,Strand,Length", *samples])]
    lines += [f"g{n},chr1,1,9,+,9,{n},{n + 2},{n + 1},{2 * n},{2 * n + 3},7" for n in range(9)]
    app.open(app.file("\n".join(lines)))
    hint = app.window.datasets.hint
    assert "wt, ko" in hint.text and hint.aim.text() == "Use group as the target"
    hint.aim.click()
    app.settle()
    assert not hint.isVisible()
    assert app.run().parts[0].classes.names == ("wt", "ko")


def test_each_table_gets_the_classes_of_its_closest_namesake(app):
    paths = []
    for part, classes in (("train", "a b"), ("test", "c d")):
        paths.append(app.file("x,y\n1.5,2\n2.5,7\n", f"study.{part}.csv"))
        paths.append(app.file(f"2 2 1\n# {classes}\n0 1\n", f"study.{part}.cls"))
    app.open(*paths)
    assert [data.cell_texts(data.target) for data in app.state.datasets] == [[*"ab"], [*"cd"]]
