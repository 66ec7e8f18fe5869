"""Pack the Windows bundle in dist/immanqt into dist/immanqt-setup.exe, with NSIS 3.

Any arguments go to makensis.
"""

import os
import runpy
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path, PureWindowsPath

ROOT = Path(__file__).resolve().parents[1]
BUNDLE = ROOT / "dist" / "immanqt"


def removals(bundle: Path) -> Iterator[str]:
    """The uninstaller names each file, so that it spares any that a user saved among them."""
    for path in sorted(bundle.rglob("*"), reverse=True):  # a folder comes after what it holds
        name = str(PureWindowsPath(path.relative_to(bundle))).replace("$", "$$")
        yield f'{"RMDir" if path.is_dir() else "Delete"} "$INSTDIR\\{name}"\n'


def main() -> int | str:
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")  # its installer sets no PATH
    makensis = shutil.which("makensis") or shutil.which("makensis", path=usual)
    if not makensis:
        return "NSIS is not installed. On Windows: winget install NSIS.NSIS"
    if not (BUNDLE / "immanqt-window.exe").exists():
        return f"{BUNDLE} holds no Windows bundle. Build it first: see docs/install.md."
    listing = ROOT / "build" / "removals.nsh"
    listing.parent.mkdir(exist_ok=True)
    listing.write_text("".join(removals(BUNDLE)), encoding="utf-8")
    values = {
        "VERSION": runpy.run_path(str(ROOT / "immanqt/core/version.py"))["VERSION"],
        "KILOBYTES": sum(path.stat().st_size for path in BUNDLE.rglob("*")) // 1024,
        "BUNDLE": BUNDLE,
        "REMOVALS": listing,
        "ICON": ROOT / "resources/icons/immanqt.ico",
        "SETUP": BUNDLE.with_name("immanqt-setup.exe"),
    }
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8", *(f"-D{k}={v}" for k, v in values.items())]
    return subprocess.call([makensis, *options, *sys.argv[1:], ROOT / "packaging/immanqt.nsi"])


if __name__ == "__main__":
    sys.exit(main())
