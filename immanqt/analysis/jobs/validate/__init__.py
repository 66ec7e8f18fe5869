"""Cross-validate a way of choosing features."""

from immanqt.analysis.job import Gives, Job
from immanqt.analysis.jobs.validate.run import compute
from immanqt.analysis.jobs.validate.settings import ValidateSettings
from immanqt.analysis.ways import way_of
from immanqt.core.messages import N_

JOB = Job(
    "validate",
    N_("Validate"),
    "cross-validate a ranking or a subset method",
    ValidateSettings,
    compute,
    Gives.JSON | Gives.REDUCED | Gives.TEST_SCORE,
    follows=way_of,
    leads_to=("model",),
)
