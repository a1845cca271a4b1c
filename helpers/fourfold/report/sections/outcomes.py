"""The four outcomes for the positive class, and the metrics that follow from them."""

from matplotlib.axes import Axes

from fourfold.confusion import Counts
from fourfold.metrics import balanced_accuracy, f1, mcc
from fourfold.plots.matrices import counts_size, plot_counts
from fourfold.plots.text import shortened
from fourfold.report.parts import Picture, Section, counted
from fourfold.report.study import Decisions, Study
from fourfold.uncertainty import Interval, bootstrap_interval, proportion_interval


def outcomes(study: Study) -> Section | None:
    if study.positive is None:
        return None
    negative, positive = study.sides
    against_rest = len(study.classes) > 2
    title = f"“{positive}” against the rest" if against_rest else "The matrix and its metrics"
    section = Section(title, [1, 3, 4, 12])
    for name in study.models:
        section.parts.append(study.about(name, _in_words(study, name)))
    if not study.decisions:
        return section

    def draw(*axes: Axes) -> None:
        titles = shortened(study.models, 30) if len(study.models) > 1 else [""]
        for ax, (name, decisions) in zip(axes, study.decisions.items(), strict=True):
            plot_counts(decisions.counts, ax, study.sides, titles[study.models.index(name)])

    (width, height), panels = counts_size(study.sides), len(study.decisions)
    section.parts.append(Picture(draw, (width * panels, height), panels))
    by_model = {name: _intervals(decisions.counts) for name, decisions in study.decisions.items()}
    if against_rest:  # not the accuracy over all the classes
        by_model = {
            name: {f"{metric} for “{positive}”": value for metric, value in intervals.items()}
            for name, intervals in by_model.items()
        }
    section.tabulate(by_model)

    for name, decisions in study.decisions.items():
        if name in study.matrices and decisions.threshold is None:
            continue  # the section on all the classes says so
        if not decisions.flagged.any():
            text = f"“{positive}” is never predicted, so precision is undefined."
            section.find("never-predicted", study.about(name, text), 3)
        elif decisions.flagged.all():
            text = f"“{negative}” is never predicted: the model flags every row."
            section.find("never-predicted", study.about(name, text), 3)
    return section


def _intervals(counts: Counts) -> dict[str, Interval]:
    return {
        "Accuracy": proportion_interval(counts.tp + counts.tn, counts.total),
        "Precision": proportion_interval(counts.tp, counts.tp + counts.fp),
        "Recall": proportion_interval(counts.tp, counts.positives),
        "Specificity": proportion_interval(counts.tn, counts.negatives),
        "Negative predictive value": proportion_interval(counts.tn, counts.tn + counts.fn),
        "F1": bootstrap_interval(f1, counts),
        "Balanced accuracy": bootstrap_interval(balanced_accuracy, counts),
        "MCC": bootstrap_interval(mcc, counts),
    }


def _in_words(study: Study, name: str) -> str:
    decisions: Decisions | None = study.decisions.get(name)
    if decisions is None:
        return (
            "These scores are not probabilities and have no usual cut-off, so there is no matrix "
            "yet. Give a threshold to get one."
        )
    counts = decisions.counts
    if decisions.threshold is None:
        rule = "Going by the predicted labels"
    else:
        unused = " (the predicted labels are not used)" if name in study.labels else ""
        rule = f"Flagging scores of {decisions.threshold:.10g} or more{unused}"
    return (
        f"{rule}, the model finds “{study.sides[1]}” in {counts.tp:,} of "
        f"{counted(counts.positives)}, and raises {counted(counts.fp, 'false alarm')}."
    )
