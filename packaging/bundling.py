"""For the bundle's spec: leave out what the program never loads, and gather the licences."""

import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

from PyInstaller.depend.bindepend import get_imports

HERE = Path(__file__).parent
_UNUSED = re.compile(
    r"plugins/(egldevice|generic|networkinformation|tls|xcbglintegrations|wayland-graphics)"
    r"|plugins/platforms/libq(eglfs|linuxfb|minimal|vkkhr|vnc)|libqgtk3"
    r"|plugins/imageformats/(lib)?q(gif|icns|jpeg|pdf|tga|tiff|wbmp|webp)"
    r"|translations/qt(?!base_es)|mpl-data/sample_data|__pycache__"
)


def slimmed(binaries, datas):
    """Without unused Qt plugins and, on Linux, the libraries that only they needed (GTK)."""
    binaries, datas = (
        [e for e in toc if not _UNUSED.search(Path(e[0]).as_posix())] for toc in (binaries, datas)
    )
    if sys.platform != "linux":
        return binaries, datas
    optional = {Path(name).name for name, source, _ in binaries if _is_optional(Path(source))}
    roots = [source for name, source, _ in binaries if Path(name).name not in optional]
    needed = {Path(name).name for source in roots for name, _ in get_imports(source)}
    unneeded = optional - needed
    return ([e for e in toc if Path(e[0]).name not in unneeded] for toc in (binaries, datas))


def _is_optional(source):
    shared = source.name.startswith("lib") and not source.name.startswith("libpython")
    return shared and (source.parts[-3:-1] == ("Qt", "lib") or "site-packages" not in source.parts)


def write_licences(folder, modules, binaries):
    shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
    shutil.copy(HERE.parent / "resources/examples/CREDITS.md", folder / "example-data.md")
    places = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    for licence in filter(Path.exists, (place / "LICENSE.txt" for place in places)):
        shutil.copy(licence, folder / "Python.txt")

    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name, *_ in (*modules, *binaries)} | {"PyInstaller"}
    for name in {owner for top in tops for owner in owners.get(top, ())} - {"immanqt"}:
        (folder / f"{name}.txt").write_text(_licence_text(name), encoding="utf-8")

    if shutil.which("dpkg-query"):  # the system's libraries, where it can say whose they are
        system = [
            f"*/{Path(source).name}"
            for _, source, _ in binaries
            if source.startswith(("/lib", "/usr/lib"))
        ]
        found = subprocess.run(["dpkg-query", "-S", *system], capture_output=True, text=True).stdout
        for package in {line.partition(":")[0] for line in found.splitlines()}:
            if (copyright := Path("/usr/share/doc", package, "copyright")).exists():
                shutil.copy(copyright, folder / f"{package}.txt")


def _licence_text(name):
    package = metadata.distribution(name)
    stated = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    files = [f for f in package.files or () if re.match("LICEN[CS]E|COPYING|NOTICE", f.name, re.I)]
    texts = (
        file.locate().read_text(encoding="utf-8", errors="replace")
        for file in files
        if file.suffix != ".pyc"
    )
    return "\n\n".join([f"{name} {package.version}", stated, *texts])
