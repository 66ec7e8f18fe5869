from pathlib import Path

import immanqt


def test_a_split_writes_a_file_for_each_part(cli):
    cli("prepare", "--example", "iris", "--split", 0.2, "-o", "iris.arff")
    assert [immanqt.load(f"iris_{part}.arff").rows for part in ("train", "test")] == [120, 30]
    cli("prepare", "--example", "--split-by-class", "--classes", ">=-3", "-o", "s.csv")
    assert sorted(path.name for path in Path().glob("s_*")) == ["s_ge_-3.csv", "s_lt_-3.csv"]
    assert "needs -o" in cli("prepare", "--example", "iris", "--split", 0.2, code=2).err


def test_the_source_is_never_changed(cli):
    source = Path("t_train.csv")
    source.write_text("a,b\n1,\n3,4\n5,6\n")
    assert cli("prepare", source, "--missing", "mean").out == "a,b\n1,5\n3,4\n5,6\n"
    assert "input file" in cli("prepare", source, "--split", 0.4, "-o", "t.csv", code=2).err
    assert list(Path().iterdir()) == [source]


def test_a_failed_split_leaves_the_old_pair(cli):
    Path("s_train.csv").write_text("old")
    Path("s_test.csv").mkdir()
    cli("prepare", "--example", "iris", "--split", 0.2, "-o", "s.csv", code=2)
    assert Path("s_train.csv").read_text() == "old"


def test_classes_that_differ_by_case_get_files_that_windows_tells_apart(cli):
    Path("t.arff").write_text(
        "@relation t\n@attribute x real\n@attribute class {AA,Aa,aa}\n@data\n1,AA\n2,Aa\n3,aa\n"
    )
    cli("prepare", "t.arff", "--split-by-class", "-o", "s.csv")
    assert len({path.name.casefold() for path in Path().glob("s_*")}) == 3
