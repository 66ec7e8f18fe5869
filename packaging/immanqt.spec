# The one-folder bundle, for Linux, Windows and macOS. From the project's root:
#     pyinstaller --noconfirm packaging/immanqt.spec
import shutil
import sys
from pathlib import Path

sys.path.insert(0, SPECPATH)
from bundling import slimmed
from licensing import write_licences

HERE = Path(SPECPATH)
ROOT = HERE.parent
ICONS = ROOT / "resources" / "icons"
UNUSED = [
    *("babel", "hypothesis", "mypy", "pygments", "pytest", "scipy", "setuptools"),
    *("sklearn", "tkinter", "sqlite3", "ssl", "PIL._avif", "PySide6.QtNetwork"),
    "readline",  # its library is under the GPL
]

analysis = Analysis(
    [str(ROOT / "immanqt" / "__main__.py")],
    pathex=[str(ROOT)],
    datas=[
        (str(ROOT / "resources"), "immanqt/resources"),
        (str(ROOT / "docs"), "immanqt/docs"),
        (str(ROOT / "immanqt" / "workspace" / "report.html"), "immanqt/workspace"),
    ],
    # PyInstaller finds only the backend in use, and we choose one when a chart is saved.
    hooksconfig={"matplotlib": {"backends": ["Agg", "SVG", "PDF"]}},
    excludes=UNUSED,
)
binaries, datas = slimmed(analysis.binaries, analysis.datas)
code = PYZ(analysis.pure)


def program(name, console):
    icon = str(ICONS / "immanqt.ico") if sys.platform == "win32" else None
    return EXE(code, analysis.scripts, name=name, console=console, icon=icon, exclude_binaries=True)


# A Windows program either has a console or not, so the window gets one of its own.
programs = [program("immanqt", console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program("immanqt-window", console=False))
folder = COLLECT(*programs, binaries, datas, name="immanqt")

bundle = Path(DISTPATH, "immanqt")
write_licences(bundle / "licences", analysis.pure, binaries)
shutil.copy(ICONS / "immanqt.png", bundle)
if sys.platform == "linux":
    shutil.copy(HERE / "immanqt.desktop", bundle)
    shutil.copy(HERE / "add-to-menu.sh", bundle)
if sys.platform == "darwin":
    # The Finder hands over only the kinds of file that a program declares.
    kinds = [
        {"CFBundleTypeExtensions": ["immanqt"], "CFBundleTypeRole": "Editor"},
        {"CFBundleTypeExtensions": ["*"], "CFBundleTypeRole": "Viewer"},
    ]
    BUNDLE(
        folder,
        Tree(str(bundle / "licences"), prefix="licences"),
        name="immanqt.app",
        icon=str(ICONS / "immanqt.icns"),
        info_plist={"CFBundleDocumentTypes": kinds},
    )
