"""The manual is run as it is written."""

import ast
import re
import shlex
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from babel.messages.pofile import read_po

import immanqt
from immanqt.__main__ import main
from immanqt.analysis.examples import example_path
from immanqt.gui.app import start
from immanqt.gui.dialogs.manual import PAGES

ROOT = Path(__file__).resolve().parents[1]
DOCS = ROOT / "docs"
SPANISH = sorted(DOCS.glob("es/*.md"))
ORIGINALS = [DOCS / page.name for page in SPANISH]
ENGLISH = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.MULTILINE | re.DOTALL)


def each(pages):
    return pytest.mark.parametrize("page", pages, ids=lambda p: p.relative_to(ROOT).as_posix())


def text(page):
    return page.read_text(encoding="utf-8")


def prose(page):
    return BLOCK.sub("", text(page))


def blocks(page, *kinds):
    return [code for kind, code in BLOCK.findall(text(page)) if kind in kinds]


def commands(page):
    """The arguments of each command. In a sentence, one may be just a name or a pattern."""
    lines = "".join(blocks(page, "sh", "")).replace("\\\n", " ").replace("&&", "\n").splitlines()
    spans = re.findall(r"`(immanqt [^`]*[.-][^`]*)`", prose(page))
    lines += [span for span in spans if not re.search("FILE|COMMAND", span)]
    found = (re.fullmatch(r"\s*(?:\.venv/bin/)?immanqt (.*)", line) for line in lines)
    return [shlex.split(match[1], comments=True) for match in found if match]


def headings(page):
    return re.findall(r"^(#+) (.+)", prose(page), re.MULTILINE)


def links(page):
    """The file and the anchor of each link and image within the project."""
    targets = re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", prose(page))
    return [((page.parent / name).resolve() if name else page, at) for name, at in targets]


def table(seed, rows=40):
    rng = np.random.default_rng(seed)
    names = ["MW", "ATS1", "MATS1", "nC", "age", "weight", "MRI"]
    frame = pd.DataFrame(rng.uniform(1, 500, (rows, len(names))).round(2), columns=names)
    return frame.assign(name=[f"row{number}" for number in range(rows)])


def classified(seed):
    frame = table(seed)
    return frame.assign(**{"class": np.where(frame["MW"] > 250, "high", "low")})


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory):
    """A folder with a small table for each of the reader's own files that the manual names."""
    folder = tmp_path_factory.mktemp("manual")
    genes = classified(0)
    genes.loc[:2, "class"] = "unknown"
    tables = {
        "genes": genes,
        "assay": table(0).assign(IC50=table(1)["MW"]),
        "mold2": table(1).set_index("name").add_prefix("D").reset_index(),
        "costs": pd.DataFrame({"feature": ["MW", "age"], "cost": [3, 2]}),
        "signature": pd.DataFrame({"gene": ["MW", "age"]}),
    }
    for seed, name in enumerate(["train", "test", "data", "vantveer", "dragon", "padel"]):
        tables[name] = classified(seed)
    for seed, name in enumerate(["new", "actives", "decoys", "rdkit"]):
        tables[name] = table(seed)
    for name, frame in tables.items():
        frame.to_csv(folder / f"{name}.csv", index=False)
    activity = table(0)["MW"] / 100 + table(1)["MW"] / 500
    workbook = table(0).assign(pIC50=activity, Activity=activity)
    workbook.to_excel(folder / "descriptors.xlsx", index=False)
    shutil.copy(example_path("iris"), folder / "flowers.csv")
    shutil.copy(ROOT / "tests" / "workspace" / "version-3.immanqt", folder / "work.immanqt")
    return folder


@pytest.fixture
def folder(stand_ins, tmp_path, monkeypatch):
    shutil.copytree(stand_ins, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def quoted(page):
    """The sentences that a page quotes from the program."""
    quotes = " ".join(re.findall(r"^ *> (.*)", prose(page), re.MULTILINE))
    return re.split(r"(?<=\.) (?=[A-Z])", quotes) if quotes else []


def is_new(page):
    return commands(page) != commands(DOCS / page.name)


@each([*filter(commands, ENGLISH), *filter(is_new, SPANISH)])
def test_the_commands_run_and_say_what_is_quoted(page, folder, monkeypatch, capsys):
    def open_window(paths, *_, **__):
        return 0 if all(path.exists() for path in paths) else 2

    monkeypatch.setattr(start, "open_window", open_window)
    said = ""
    for arguments in commands(page):
        hurried = arguments[0] == "model" and not quoted(page)
        status = main(arguments + ["--scramble", "2"] * hurried)
        said += capsys.readouterr().err
        assert status == 0, f"{shlex.join(arguments)}\n{said}"
    assert [sentence for sentence in quoted(page) if sentence not in said] == []


@each([page for page in ENGLISH + SPANISH if blocks(page, "python")])
def test_the_python_runs(page, folder):
    frame = classified(0).drop(columns="name")
    X, y = frame.drop(columns="class").to_numpy(), frame["class"].to_numpy()
    numbered = pd.DataFrame(X, columns=[f"X{n + 1}" for n in range(X.shape[1])])
    numbered.join(table(1)).to_csv("new.csv", index=False)  # it serves a file and an array
    given = {"immanqt": immanqt, "X": X, "y": y, "X_test": X + 1, "y_test": y, "X_new": X + 2}
    given |= {name: immanqt.load(f"{name}.csv") for name in ("actives", "decoys", "dragon")}
    given |= {"padel": immanqt.load("mold2.csv"), "patients": np.arange(len(y)) // 2}
    shown = []
    for statement in ast.parse("".join(blocks(page, "python"))).body:
        run = eval if isinstance(statement, ast.Expr) else exec
        shown.append(run(ast.unparse(statement), given))
    assert any(value is not None for value in shown)
    assert not any(value.empty for value in shown if isinstance(value, pd.DataFrame))


def test_the_comparing_tutorial_has_the_true_tables():
    page = text(DOCS / "tutorial-comparing.md")
    names = ["solubility", "solubility-autocorr", "solubility-mqn", "solubility-maccs"]
    sets = list(map(immanqt.example, names))
    whole = immanqt.compare(sets, by="SE@n", cutoff="60%").to_frame()
    top = immanqt.compare(sets, by="SE@n", best=40).to_frame().set_index("dataset")["mean"]
    rows = [
        f"| {r.features} | {r.mean:.2f} | {r.best:.2f} | {r.passing} | {top[r.dataset]:.2f} |"
        for r in whole.itertuples()
    ]
    (patterns,) = blocks(DOCS / "tutorial-comparing.md", "text")
    families = immanqt.compare(sets[0], by="SE@n", family=patterns.splitlines()).to_frame()
    rows += [f"| {r.dataset} | {r.features} | {r.mean:.2f} |" for r in families.itertuples()]
    assert len(rows) == 11
    assert [row for row in rows if row not in page] == []


@each([*ENGLISH, *SPANISH])
def test_links_lead_somewhere(page):
    for target, anchor in links(page):
        assert target.exists(), target
        if anchor:
            titles = (re.sub(r"[^\w -]", "", title.lower()) for _, title in headings(target))
            assert anchor in [title.replace(" ", "-") for title in titles], target.name


def test_the_window_has_every_page_and_picture_that_its_pages_link_to():
    shown = [DOCS / f"{name}.md" for name in PAGES] + SPANISH
    linked = {target for page in shown for target, _ in links(page)}
    assert {path for path in linked if path.suffix == ".md"} <= set(shown)
    assert {page.stem for page in SPANISH} <= set(PAGES)
    used = {target for page in ENGLISH + SPANISH for target, _ in links(page)}
    assert set(DOCS.glob("images/*")) <= used


@each(SPANISH)
def test_a_translation_keeps_up_with_its_original(page):
    def outline(page):
        figures = sorted(re.findall(r"\d+\.\d+", text(page)))
        return [level for level, _ in headings(page)], figures, len(commands(page))

    assert outline(page) == outline(DOCS / page.name)
    english = [target.name for target, _ in links(page) if target in ORIGINALS]
    assert english == []


@pytest.fixture(scope="module")
def catalogue():
    with (ROOT / "resources" / "translations" / "es.po").open("rb") as stream:
        return [message for message in read_po(stream) if message.id]


@each([*SPANISH, *ORIGINALS])
def test_bold_names_are_the_windows_own(page, catalogue):
    texts = (message.string if page in SPANISH else message.id for message in catalogue)
    labels = {label.replace("&", "").rstrip("…:") for label in texts}
    bold = re.findall(r"\*\*(.+?)\*\*", " ".join(prose(page).split()))
    names = {name for path in bold for name in re.split(" → |: ", path)}
    assert names - labels == set()
