"""GenePattern's CLS: counts, `# names`, then a name or a number for each sample."""

from immanqt.core.dataset import unique_names
from immanqt.core.messages import InputError, listed, warning
from immanqt.files.formats.format import Format, Labels
from immanqt.files.parsing.input import InputFile


def read_labels(file: InputFile) -> Labels | None:
    """Known by its extension, as its content could be a small table."""
    if not file.path.name.lower().removesuffix(".gz").endswith(".cls"):
        return None
    lines = [line.strip() for line in file.lines() if line.strip()]
    if len(lines) < 3 or not lines[1].startswith("#"):
        raise InputError("A CLS file needs a line of counts, a line of names, and the labels.")
    if lines[0].lower() == "#numeric":
        return Labels(_profiles(lines[1:], file.options.target))
    names, labels = lines[1][1:].split(), " ".join(lines[2:]).split()
    seen = list(dict.fromkeys(labels))
    if set(seen) <= set(names):
        return Labels({"class": labels})
    meaning = {str(at): name for at, name in enumerate(names)}
    if not set(seen) <= set(meaning):
        if len(seen) != len(names):
            raise InputError("The labels of the CLS file do not match its class names.")
        order = sorted(seen, key=lambda s: (len(s), s)) if "".join(seen).isdigit() else seen
        meaning = dict(zip(order, names, strict=True))
    notice = warning(
        "The CLS file's names were taken in the order of its numbers, as GenePattern does: "
        "{pairs}. GSEA gives the first name to the first sample's class instead.",
        pairs=listed(f"{label} = {name}" for label, name in meaning.items()),
    )
    disputed = [meaning[label] for label in seen] != names[: len(seen)]
    return Labels({"class": [meaning[label] for label in labels]}, [notice] if disputed else [])


def _profiles(lines: list[str], target: str | None) -> dict[str, list[str]]:
    """Each is a `#name` and its numbers. A lone one is named class, unless it is asked for."""
    profiles: list[tuple[str, list[str]]] = []
    for line in lines:
        if line.startswith("#"):
            profiles.append((line[1:].strip(), []))
        else:
            profiles[-1][1].extend(line.split())
    if len({len(cells) for _, cells in profiles}) > 1:
        raise InputError("The profiles of the CLS file differ in length.")
    names = unique_names([name for name, _ in profiles])
    names = ["class"] if len(names) == 1 and target not in names else names
    return dict(zip(names, (cells for _, cells in profiles), strict=True))


FORMAT = Format((".cls",), read_labels=read_labels)
