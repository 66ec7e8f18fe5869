"""Every job, by name."""

from immanqt.analysis.job import Job
from immanqt.analysis.jobs.compare import run as compare
from immanqt.analysis.jobs.compare.settings import CompareSettings
from immanqt.analysis.jobs.discretize import run as discretize
from immanqt.analysis.jobs.discretize.settings import DiscretizeSettings
from immanqt.analysis.jobs.rank import run as rank
from immanqt.analysis.jobs.rank.settings import RankSettings
from immanqt.analysis.jobs.reduct import run as reduct
from immanqt.analysis.jobs.reduct.settings import ReductSettings
from immanqt.analysis.jobs.select import run as subsets
from immanqt.analysis.jobs.select.settings import SelectSettings
from immanqt.analysis.jobs.validate import run as validate
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.core.messages import N_
from immanqt.core.settings import Settings

_ALL = (
    Job(
        "rank",
        N_("Rank"),
        "rank features by one criterion or several",
        RankSettings,
        rank.run,
        ("table", "chart", "reduced"),
    ),
    Job(
        "compare",
        N_("Compare"),
        "compare datasets, or families of features",
        CompareSettings,
        compare.run,
        ("table", "chart"),
    ),
    Job(
        "discretize",
        N_("Discretize"),
        "cut numeric features into intervals",
        DiscretizeSettings,
        discretize.run,
        ("table", "json", "chart", "reduced", "cuts"),
    ),
    Job(
        "reduct",
        N_("Reducts"),
        "find a least set of features that tells the classes apart",
        ReductSettings,
        reduct.run,
        ("table", "json", "chart", "reduced"),
    ),
    Job(
        "select",
        N_("Subsets"),
        "choose features without redundancy",
        SelectSettings,
        subsets.run,
        ("table", "chart", "reduced"),
    ),
    Job(
        "validate",
        N_("Validate"),
        "cross-validate a ranking or a subset method",
        ValidateSettings,
        validate.run,
        ("table", "json", "chart", "reduced"),
    ),
)
JOBS = {job.name: job for job in _ALL}


def job_of(settings: Settings) -> Job:
    return next(job for job in _ALL if type(settings) is job.settings)
