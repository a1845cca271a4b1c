"""The whole course applied to one set of predictions."""

from fourfold.report.evaluation import evaluate
from fourfold.report.form import evaluation_form
from fourfold.report.result import Report

__all__ = ["Report", "evaluate", "evaluation_form"]
