# The one-folder bundle. From the project's root: pyinstaller --noconfirm packaging/immanqt.spec
# ruff: noqa: F821 - PyInstaller provides SPECPATH, Analysis and the other builders
from pathlib import Path

ROOT = Path(SPECPATH).parent
RESOURCES = ROOT / "resources"

analysis = Analysis(
    [str(ROOT / "immanqt" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[(str(RESOURCES), "immanqt/resources"), (str(ROOT / "docs"), "immanqt/docs")],
    # PyInstaller finds only the backend in use, and we choose one when a chart is saved.
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG", "PDF"]}},
    excludes=["tkinter", "scipy", "sklearn", "pytest", "hypothesis", "mypy", "setuptools"],
)
program = EXE(PYZ(analysis.pure), analysis.scripts, name="immanqt", exclude_binaries=True)
COLLECT(program, analysis.binaries, analysis.datas, name="immanqt")
