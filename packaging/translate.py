"""Bring the Spanish catalogue up to date with the source, and compile it.

Run it after changing any user text, translate what it lists in resources/translations/es.po, and
run it again.
"""

import ast
import re
from pathlib import Path

from babel.messages import Catalog, mofile, pofile

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "resources" / "translations" / "es.po"
MARKERS = {"_", "N_", "Message", "warning", "InputError", "AmbiguousFile"}


def texts() -> dict[str, str]:
    """Each marked text, with the first file that has it. Babel's extractor skips f-strings."""
    found: dict[str, str] = {}
    for path in sorted((ROOT / "immanqt").rglob("*.py")):
        nodes = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        calls = [
            n for n in nodes if isinstance(n, ast.Call) and getattr(n.func, "id", "") in MARKERS
        ]
        for call in sorted(calls, key=lambda call: call.lineno):
            if isinstance(text := call.args[0], ast.JoinedStr):
                raise ValueError(f"{path}:{call.lineno}: an f-string cannot be translated")
            if isinstance(text, ast.Constant) and text.value:
                found.setdefault(text.value, path.relative_to(ROOT).as_posix())
    for path in sorted((ROOT / "immanqt").rglob("*.html")):
        for text in re.findall(r'_\("(.*?)"\)', path.read_text(encoding="utf-8")):
            found.setdefault(text, path.relative_to(ROOT).as_posix())
    return found


def catalogue() -> Catalog:
    with SOURCE.open("rb") as stream:
        return pofile.read_po(stream)


def main() -> None:
    old = catalogue()
    new = Catalog("es", project="immanqt", fuzzy=False, header_comment="# immanqt in Spanish.")
    new.mime_headers = old.mime_headers
    for text, file in texts().items():
        message = new.add(text, old[text].string if text in old else "", [(file, None)])
        message.flags.discard("python-format")
        if not message.string:
            print(f"To translate: {text}")
    with SOURCE.open("wb") as stream:
        pofile.write_po(stream, new, width=100, include_lineno=False)
    with SOURCE.with_suffix(".mo").open("wb") as stream:
        mofile.write_mo(stream, new)


if __name__ == "__main__":
    main()
