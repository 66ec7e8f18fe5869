import json
import re
import runpy
import tomllib
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
INSTALLER = runpy.run_path(str(ROOT / "packaging/installer.py"))
LICENSING = runpy.run_path(str(ROOT / "packaging/licensing.py"))


def write(path, text=""):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def test_the_lowest_constraints_are_the_declared_bounds():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    wanted = [*project["dependencies"], *project["optional-dependencies"]["sklearn"]]
    bounds = dict(re.match(r"([\w-]+)>=([\d.]+)", line).groups() for line in wanted)
    lowest = (ROOT / "packaging/constraints-lowest.txt").read_text()
    assert dict(re.findall(r"^([\w-]+)==([\d.]+)", lowest, re.M)).items() >= bounds.items()


def test_the_uninstaller_names_each_file_before_its_folder(tmp_path):
    for name in ("a.exe", "lib/$b.dll", "lib/c/d.md"):
        write(tmp_path / name)
    assert "".join(INSTALLER["removals"](tmp_path)).splitlines() == [
        r'Delete "$INSTDIR\lib\c\d.md"',
        r'RMDir "$INSTDIR\lib\c"',
        r'Delete "$INSTDIR\lib\$$b.dll"',
        r'RMDir "$INSTDIR\lib"',
        r'Delete "$INSTDIR\a.exe"',
    ]


@pytest.mark.parametrize("name", ["LICENSE.txt", "LICENSE_PYTHON.txt"])
def test_no_bundle_without_the_licence_of_python(tmp_path, name):
    with pytest.raises(SystemExit, match="Python's licence"):
        LICENSING["_of_python"](tmp_path)
    write(tmp_path / name, "PSF")
    assert LICENSING["_of_python"](tmp_path / "Lib", tmp_path) == "PSF"


def test_the_licences_of_the_conda_libraries_in_the_bundle(tmp_path):
    for name in ("zlib", "tk"):
        write(tmp_path / name / "info/licenses/LICENSE", f"Terms of {name}")
        record = {"name": name, "version": "1", "license": "Zlib", "files": [f"bin/{name}.dll"]}
        record["extracted_package_dir"] = str(tmp_path / name)
        write(tmp_path / f"conda-meta/{name}.json", json.dumps(record))
    found = LICENSING["_of_conda"]({tmp_path / "bin/zlib.dll"}, tmp_path)
    assert found == {"zlib": "zlib 1\n\nZlib\n\nTerms of zlib"}
