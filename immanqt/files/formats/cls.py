"""GenePattern's CLS: counts, `# names`, then a name or a number for each sample."""

from immanqt.core.messages import InputError
from immanqt.files.formats.format import Format, Labels
from immanqt.files.parsing.input import InputFile


def read_labels(file: InputFile) -> Labels | None:
    """Known by its extension, as its content could be a small table."""
    if not file.path.name.lower().removesuffix(".gz").endswith(".cls"):
        return None
    return {"class": _classes([line for line in file.lines() if line.strip()])}


def _classes(lines: list[str]) -> list[str]:
    if len(lines) < 3 or not lines[1].lstrip().startswith("#"):
        raise InputError("A CLS file needs a line of counts, a line of names, and the labels.")
    if lines[0].strip().lower() == "#numeric":
        return lines[2].split()
    names, labels = lines[1].strip()[1:].split(), " ".join(lines[2:]).split()
    seen = list(dict.fromkeys(labels))
    numbered = {str(at): name for at, name in enumerate(names)}
    if set(seen) <= set(names):
        return labels
    if not set(seen) <= set(numbered):
        if len(seen) != len(names):
            raise InputError("The labels of the CLS file do not match its class names.")
        order = sorted(seen, key=lambda s: (len(s), s)) if "".join(seen).isdigit() else seen
        numbered = dict(zip(order, names, strict=True))
    return [numbered[label] for label in labels]


FORMAT = Format((".cls",), read_labels=read_labels)
