"""The default supervised measure."""

from immanqt.core.arrays import Floats
from immanqt.core.evidence.findings import evidence
from immanqt.core.measures.measure import BITS, Group, Problem, TableMeasure
from immanqt.core.messages import N_
from immanqt.core.task import Task


def _evidence(problem: Problem, task: Task) -> Floats:
    assert problem.classes
    return evidence(problem.data, problem.features, problem.classes, task)


EV = TableMeasure(
    key="EV",
    name=N_("Evidence"),
    formula=N_("−log₂ p, the surprise of the feature's link with the target if it were luck"),
    unit=BITS,
    supervised=True,
    group=Group.DEFAULT,
    reference="immanqt",
    function=_evidence,
)
