import html
import re
import shlex
from pathlib import Path


def test_a_report_is_self_contained_and_its_command_repeats_the_run(cli):
    Path("my table.csv").write_text("<b>x,$a$,class\n1,5,u\n2,6,u\n3,5,v\n4,7,v\n")
    first = cli("rank", "my table.csv", "--bins", "2;q3", "--report", "r.html")
    page = Path("r.html").read_text(encoding="utf-8")
    assert "<td>&lt;b&gt;x</td>" in page
    assert "H(X) + H(C) − H(X,C)" in page
    assert "Classes: u (2), v (2)." in page
    assert {source[:14] for source in re.findall(r'(?:src|href)="(.*?)"', page)} == {
        "data:image/png"
    }
    command = html.unescape(re.search(r"<pre>(.*?)</pre>", page)[1])
    assert cli(*shlex.split(command)[1:]).out == first.out


def test_compare(cli):
    examples = "--example", "solubility-mqn", "--example", "solubility-maccs"
    done = cli(
        "compare", *examples, "--by", "SE@n", "--best", 30, "--chart", "c.pdf", "--report", "r.html"
    )
    assert done.frame()["features"].tolist() == [30, 30]
    assert Path("c.pdf").read_bytes().startswith(b"%PDF")
