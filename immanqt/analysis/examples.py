"""The example datasets that ship with the program."""

from importlib.resources import files
from pathlib import Path

from immanqt.core.messages import N_, InputError

DEFAULT_EXAMPLE = "solubility"
EXAMPLES = {
    "solubility": N_("RDKit descriptors and the water solubility of small molecules"),
    "genes": N_("Gene expression in four kinds of childhood tumour"),
    "breast-cancer": N_("Cell nuclei of benign and malignant breast tumours"),
    "wine": N_("Chemical analysis of wines from three cultivars"),
    "iris": N_("Four measurements of three iris species"),
    "solubility-mqn": N_("The solubility molecules as molecular quantum numbers"),
    "solubility-autocorr": N_("The solubility molecules as 2D autocorrelations"),
    "solubility-maccs": N_("The solubility molecules as MACCS keys"),
}


def example_path(name: str) -> Path:
    if name not in EXAMPLES:
        raise InputError(
            "There is no example named {name}. The examples are {names}.",
            name=name,
            names=", ".join(EXAMPLES),
        )
    return next(Path(str(files("immanqt.resources")), "examples").glob(f"{name}.csv*"))


def example_name(path: Path) -> str:
    """The name of the example that this file is, or "" for any other file."""
    name = path.name.partition(".")[0]
    return name if name in EXAMPLES and example_path(name) == path else ""
