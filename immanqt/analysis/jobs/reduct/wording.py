"""How a report describes the method."""

from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.core.binning.schemes import Scheme
from immanqt.core.messages import N_, Message
from immanqt.core.roughsets.heuristics import HEURISTICS


def method(settings: ReductSettings, scheme: Scheme) -> list[Message]:
    sentences = [
        _relation(settings, scheme),
        Message(
            "The quality of classification is the share of rows that are told from every row of "
            "another class (Pawlak). A reduct has the quality of all the features and no feature "
            "to spare. The core is the features that every reduct holds."
        ),
        *_search(settings),
        Message(
            "R sums, over a feature's states, the share of rows times e^(1 − classes among them). "
            "H sums the quality of the subsets of size {p} that hold the feature, among the best "
            "{n} by R. G is the gain ratio. C is {formula}.",
            n=settings.n,
            p=settings.p,
            formula=f"(2^IG − 1) / (cost + 1)^{settings.w:g}"
            if settings.cost_formula == "nunez"
            else "IG² / cost",
        ),
    ]
    if settings.quality < 1:
        text = N_("A set was taken to suffice at {share:g} of the quality of all the features.")
        sentences.append(Message(text, share=settings.quality))
    if settings.shuffles:
        sentences.append(
            Message(
                "Chance is the median over shuffles of the labels (at most {count}, seed {seed}).",
                count=settings.shuffles,
                seed=settings.seed,
            )
        )
    return sentences


def _relation(settings: ReductSettings, scheme: Scheme) -> Message:
    if settings.tolerance is None:
        return Message(
            "Numeric features are binned by the scheme {scheme}. A missing value is a state of "
            "its own.",
            scheme=str(scheme),
        )
    return Message(
        "Numbers are told apart when they differ by more than {tolerance:g} times the feature's "
        "range; only R, G and C use the binning scheme {scheme}. A missing value is a state of "
        "its own.",
        tolerance=settings.tolerance,
        scheme=str(scheme),
    )


def _search(settings: ReductSettings) -> list[Message]:
    if settings.feature:
        return [Message("The features were picked by the user.")]
    if settings.exact:
        return [
            Message(
                "A greedy reduct was followed by an exact search for the least total cost, with "
                "a budget of {seconds:g} s. A feature costs 1 unless a cost is given.",
                seconds=settings.budget,
            )
        ]
    added = Message(
        "RSReduct (Caballero and others, 2007) added features by falling {total} until the set "
        "sufficed.",
        total=" + ".join(HEURISTICS[settings.method]),
    )
    dropped = Message("Then each feature that could go was dropped, last added first.")
    return [added, dropped] if settings.prune else [added]
