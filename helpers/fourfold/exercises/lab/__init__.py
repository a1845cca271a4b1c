"""Exercises for the lab, in which students choose a spam filter."""

from fourfold.exercises.lab.findings import (
    areas,
    at_default,
    baselines,
    caught,
    choice,
    on_new_mail,
    overshoot,
    promise,
    quiet_customer,
    two_batches,
)
from fourfold.exercises.lab.review import write_macro_f1, write_report
from fourfold.exercises.lab.toolkit import write_four_counts, write_lowest_threshold, write_summary

__all__ = [
    "areas",
    "at_default",
    "baselines",
    "caught",
    "choice",
    "on_new_mail",
    "overshoot",
    "promise",
    "quiet_customer",
    "two_batches",
    "write_four_counts",
    "write_lowest_threshold",
    "write_macro_f1",
    "write_report",
    "write_summary",
]
