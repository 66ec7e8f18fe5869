"""One package a job, under its command's name. They are listed in the order of the tabs."""

from immanqt.analysis.job import JOBS
from immanqt.analysis.jobs import compare, discretize, model, rank, reduct, select, validate

JOBS.update(
    (package.JOB.name, package.JOB)
    for package in (rank, compare, discretize, reduct, select, validate, model)
)

__all__ = ["JOBS"]
