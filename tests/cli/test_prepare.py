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
