"""The example datasets that ship with the program."""

from importlib.resources import files
from pathlib import Path

from immanqt.core.messages import N_, InputError

DEFAULT_EXAMPLE = "solubility"
EXAMPLES = {
    "solubility": N_("RDKit descriptors and the water solubility of small molecules"),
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
