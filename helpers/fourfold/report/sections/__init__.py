"""The sections of a report, in order. Each is a function of a study: None if it does not apply."""

from collections.abc import Callable

from fourfold.report.parts import Section
from fourfold.report.sections.balance import balance
from fourfold.report.sections.calibration import calibration
from fourfold.report.sections.classes import classes
from fourfold.report.sections.comparison import comparison
from fourfold.report.sections.costs import costs
from fourfold.report.sections.curves import curves
from fourfold.report.sections.groups import groups
from fourfold.report.sections.outcomes import outcomes
from fourfold.report.study import Study

SECTIONS: dict[str, Callable[[Study], Section | None]] = {
    section.__name__: section
    for section in (balance, classes, outcomes, curves, costs, calibration, comparison, groups)
}
