"""For the bundle's spec: gather the licences of all that the bundle holds."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib import metadata
from pathlib import Path

HERE = Path(__file__).parent
_LICENCE = re.compile(r"(^|/)(LICEN[CS]E|COPYING|NOTICE)[^/]*$|\.dist-info/licenses/", re.I)


def write_licences(folder, modules, binaries):
    shutil.copytree(HERE / "licences", folder, dirs_exist_ok=True)
    shutil.copy(HERE.parent / "resources/examples/CREDITS.md", folder / "example-data.md")
    sources = {Path(source) for _, source, _ in binaries}
    texts = {
        **_of_debian(sources),
        **_of_conda(sources, Path(sys.base_prefix)),
        **_of_wheels([*modules, *binaries]),
        "Python": _of_python(Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)),
    }
    for name, text in texts.items():
        (folder / f"{name}.txt").write_text(text, encoding="utf-8")


def _text(files):
    return "\n\n".join(file.read_text(encoding="utf-8", errors="replace") for file in files)


def _of_python(*places):
    """In the official Windows build, this covers the libraries that come with Python too."""
    found = [file for place in places for file in place.glob("LICENSE*.txt")]
    if not found:
        raise SystemExit(f"Python's licence is not in {places[0]}, so it cannot be bundled.")
    return _text(found[:1])


def _of_wheels(entries):
    owners = metadata.packages_distributions()
    tops = {re.split(r"[./\\]", name)[0] for name, *_ in entries} | {"PyInstaller"}
    names = {owner for top in tops for owner in owners.get(top, ())} - {"immanqt"}
    return {name: _of_wheel(metadata.distribution(name)) for name in names}


def _of_wheel(package):
    stated = package.metadata.get("License-Expression") or package.metadata.get("License") or ""
    files = [f for f in package.files or () if _LICENCE.search(str(f)) and f.suffix != ".pyc"]
    texts = _text(file.locate() for file in files)
    return "\n\n".join([f"{package.name} {package.version}", stated, texts])


def _of_conda(sources, prefix):
    """A Python from conda has each library in a package, whose licence stays in conda's cache."""
    texts = {}
    for record in prefix.glob("conda-meta/*.json"):
        package = json.loads(record.read_text(encoding="utf-8"))
        if package["name"] != "python" and sources & {prefix / file for file in package["files"]}:
            cached = Path(package["extracted_package_dir"], "info", "licenses").rglob("*")
            plain = [f for f in cached if f.is_file() and f.suffix.lower() not in (".rtf", ".docx")]
            if not plain:
                print(f"WARNING: conda's cache has no licence text for {package['name']}.")
            heading = f"{package['name']} {package['version']}"
            texts[package["name"]] = "\n\n".join([heading, package["license"], _text(plain)])
    return texts


def _of_debian(sources):
    """The system's libraries, where it can say whose they are."""
    system = [f"*/{file.name}" for file in sources if str(file).startswith(("/lib", "/usr/lib"))]
    if not system or not shutil.which("dpkg-query"):
        return {}
    found = subprocess.run(["dpkg-query", "-S", *system], capture_output=True, text=True).stdout
    packages = {line.partition(":")[0] for line in found.splitlines()}
    files = {package: Path("/usr/share/doc", package, "copyright") for package in packages}
    return {package: _text([file]) for package, file in files.items() if file.exists()}
