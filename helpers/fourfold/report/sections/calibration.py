"""Whether scores between 0 and 1 can be read as probabilities."""

from matplotlib.axes import Axes

from fourfold.calibration import Reliability, brier_score, log_loss, reliability
from fourfold.plots.calibration import plot_reliability
from fourfold.plots.text import shortened
from fourfold.report.parts import Picture, Section, counted, share
from fourfold.report.study import Study
from fourfold.uncertainty import Interval, proportion_interval

GAP_THAT_MATTERS = 0.05


def calibration(study: Study) -> Section | None:
    scores = {
        name: ranking.scores
        for name, ranking in study.rankings.items()
        if ranking.is_probability and ranking.distinct > 2
    }
    if not scores or not study.has_both_sides:
        return None
    section = Section("Calibration", [11])
    bins = 10 if len(study.actual) >= 500 else 5
    tables = {name: reliability(study.actual, values, bins=bins) for name, values in scores.items()}

    def draw(*axes: Axes) -> None:
        labels = shortened(list(tables), 20) if len(study.models) > 1 else [""]
        for ax, table, label in zip(axes, tables.values(), labels, strict=True):
            plot_reliability(table, ax, title=label)

    section.parts.append(Picture(draw, (4.0 * len(tables), 3.7), len(tables)))
    section.tabulate(
        {
            name: {
                "Brier score": Interval(brier_score(study.actual, values)),
                "Log loss": Interval(log_loss(study.actual, values)),
                "Mean probability": Interval(float(values.mean())),
            }
            for name, values in scores.items()
        }
    )
    rate = study.actual.mean()
    section.parts.append(
        f"Giving every row the share of positives, {rate:.3g}, would earn a Brier score of "
        f"{rate * (1 - rate):.3f}. Lower is better."
    )
    for name, table in tables.items():
        if (at := _worst_bin(table)) is not None:
            text = (
                f"The scores are not calibrated. The {counted(table.rows[at])} with scores near "
                f"{table.predicted[at]:.2f} are positive {share(table.observed[at])} of the time, "
                "so do not take the scores at face value."
            )
            section.find("miscalibrated", study.about(name, text), 11)
    return section


def _worst_bin(table: Reliability) -> int | None:
    """Of the bins that miss by more than luck explains, the one where most rows are misjudged."""
    confidence = 1 - 0.05 / len(table.rows)  # there are several bins in which to be unlucky
    misses = {}
    for at, predicted in enumerate(table.predicted):
        plausible = proportion_interval(
            table.positives[at], table.rows[at], confidence=confidence, method="exact"
        )
        gap = abs(predicted - plausible.estimate)
        if gap > GAP_THAT_MATTERS and not plausible.low <= predicted <= plausible.high:
            misses[at] = gap * table.rows[at]
    return max(misses, key=lambda at: misses[at], default=None)
