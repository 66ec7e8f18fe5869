import html
import re
import shlex
from pathlib import Path

import pandas as pd

import immanqt
from immanqt.analysis.targets import with_target
from immanqt.workspace.script import command_lines


def test_a_report_is_self_contained_and_its_command_repeats_the_run(cli):
    Path("my table.csv").write_text("<b>x,$a$,class\n1,5,u\n2,6,u\n3,5,v\n4,7,v\n")
    first = cli("rank", "my table.csv", "--bins", "2;q3", "--report", "r.html")
    page = Path("r.html").read_text()
    assert "<td>&lt;b&gt;x</td>" in page
    assert "H(X) + H(C) − H(X,C)" in page
    assert "Classes: u (2), v (2)." in page
    assert {source[:14] for source in re.findall(r'(?:src|href)="(.*?)"', page)} == {
        "data:image/png"
    }
    command = html.unescape(re.search(r"<pre>(.*?)</pre>", page)[1])
    assert cli(*shlex.split(command)[1:]).out == first.out


def test_commands_repeat_a_chain_of_steps(cli):
    train, _ = immanqt.prepare(immanqt.example("wine"), split=0.3, seed=2, log="proline")
    reduced = immanqt.rank(train, measures="SE", best=6).reduced()
    result = immanqt.rank(with_target(reduced, reduced.names[0]), measures="SU")
    for line in command_lines(result.datasets, result.settings):
        last = cli(*shlex.split(line)[1:])
    pd.testing.assert_frame_equal(last.frame(), result.to_frame(), check_dtype=False)


def test_commands_pool_made_datasets_as_the_run_did(cli):
    wine = immanqt.example("wine", target="class")
    result = immanqt.rank([wine, immanqt.example("wine", target="last")])
    for line in command_lines(result.datasets, result.settings):
        last = cli(*shlex.split(line)[1:])
    pd.testing.assert_frame_equal(last.frame(), result.to_frame(), check_dtype=False)


def test_a_validation_with_a_history_is_not_repeated_from_leaking_files():
    reduced = immanqt.rank(immanqt.example("iris"), best=2).reduced()
    result = immanqt.validate(reduced, repeats=1)
    assert command_lines(result.datasets, result.settings)[1:] == [
        "immanqt run work.immanqt --job validate"
    ]


def test_compare(cli):
    examples = "--example", "solubility-mqn", "--example", "solubility-maccs"
    done = cli(
        "compare", *examples, "--by", "SE@n", "--best", 30, "--chart", "c.pdf", "--report", "r.html"
    )
    assert done.frame()["features"].tolist() == [30, 30]
    assert Path("c.pdf").read_bytes().startswith(b"%PDF")
