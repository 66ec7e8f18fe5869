from immanqt.gui.widgets.file_dialogs import as_typed

FORMATS = [".xlsx", ".arff"]


def test_an_extension_that_windows_adds_to_a_typed_one_is_dropped(tmp_path):
    assert as_typed(tmp_path / "a.arff.xlsx", FORMATS) == tmp_path / "a.arff"
    assert as_typed(tmp_path / "a.v2.xlsx", FORMATS) == tmp_path / "a.v2.xlsx"


def test_no_file_is_overwritten_unasked(tmp_path):
    (tmp_path / "a.arff").touch()
    assert as_typed(tmp_path / "a.arff.xlsx", FORMATS) == tmp_path / "a.arff.xlsx"
