"""The settings of a discretisation."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from immanqt.analysis.recipe import DataSettings
from immanqt.core.binning.schemes import DEFAULT_SCHEME, Scheme, parse_scheme
from immanqt.core.dataset import Dataset
from immanqt.core.messages import InputError
from immanqt.core.settings import option
from immanqt.core.stored import stored


@stored("discretize.settings")
@dataclass(frozen=True, kw_only=True)
class DiscretizeSettings(DataSettings):
    bins: str = option(DEFAULT_SCHEME, "one binning scheme, such as caim, mdl or q5", "SCHEME")
    cut: tuple[str, ...] = option((), 'your own cuts for a feature: "MW=200;350.5"', "NAME=CUTS")
    apply_cuts: str = option("", "use saved cuts in place of a scheme", "FILE", file=True)
    codes: bool = option(False, "write intervals as 0, 1, 2... in place of their bounds")

    compare: bool = option(False, 'set several schemes side by side: --bins "caim;mdl;10;q5"')

    normalises_counts: ClassVar[bool] = False

    @property
    def scheme(self) -> Scheme:
        return parse_scheme(self.bins)

    @property
    def supervised(self) -> bool:
        return not self.apply_cuts and self.scheme.supervised

    def uses_target(self, datasets: Sequence[Dataset]) -> bool:
        return self.supervised

    def own_cuts(self) -> dict[str, str]:
        """The text of the user's cuts, by feature."""
        if wrong := [text for text in self.cut if "=" not in text]:
            raise InputError("Write cuts as NAME=1.5;3, not as “{text}”.", text=wrong[0])
        return {name: cuts for name, _, cuts in (text.rpartition("=") for text in self.cut)}
