"""What the mistakes cost, the cheapest threshold, and how much that threshold flatters itself."""

import numpy as np

from fourfold.confusion import Counts
from fourfold.costs import best_threshold, break_even, total_cost
from fourfold.curves import sweep
from fourfold.metrics import balanced_accuracy, f1
from fourfold.report.parts import Section, Table
from fourfold.report.study import Ranking, Study

FOLDS = 5
FEWEST_TO_SUSPECT = 100  # among fewer rows, an honest threshold is often the best one by luck


def costs(study: Study) -> Section | None:
    if not study.has_both_sides:
        return None
    section = Section("Costs and the threshold", [6, 10])
    prices = study.costs._asdict()
    text = (
        f"A miss costs {_amount(prices['fn_cost'])} and a false alarm {_amount(prices['fp_cost'])}."
    )
    if study.costs == (1, 1):
        text += " That is the default: give your own costs if one mistake is worse."
    if any(ranking.is_probability for ranking in study.rankings.values()):
        text += f" For calibrated probabilities, the threshold would be {break_even(**prices):.3g}."
    positives = int(study.actual.sum())
    negatives = len(study.actual) - positives
    policies = {
        "Flag nobody": Counts(tp=0, fp=0, tn=negatives, fn=positives),
        "Flag everybody": Counts(tp=positives, fp=negatives, tn=0, fn=0),
    }
    simplest = min(total_cost(counts, **prices) for counts in policies.values())
    for name in study.models:
        if decisions := study.decisions.get(name):
            cut = decisions.threshold
            rule = "The predicted labels" if cut is None else f"Flag scores of {cut:.10g} or more"
            policies[study.about(name, rule)] = decisions.counts
            # With equal costs this would repeat the finding on the baseline.
            if len(set(study.costs)) > 1 and total_cost(decisions.counts, **prices) >= simplest:
                loses = f"{rule}: at your costs, no cheaper than flagging nobody or everybody."
                section.find("no-cheaper-than-baseline", study.about(name, loses), 10)
        if ranking := study.rankings.get(name):
            best = best_threshold(ranking.curve, **prices)
            policies[study.about(name, f"Cheapest threshold: {best.rule}")] = best.counts
            _check_tuning(section, study, name, ranking)
    rows = [
        [policy, f"{counts.fn:,}", f"{counts.fp:,}", _amount(total_cost(counts, **prices))]
        for policy, counts in policies.items()
    ]
    section.parts += [text, Table(["", "Misses", "False alarms", "Total cost"], rows)]
    _warn_of_hindsight(section, study)
    return section


def cost_on_unseen_rows(study: Study, ranking: Ranking) -> float:
    """Each fifth of the rows pays at the threshold that was cheapest on the other four."""
    prices = study.costs._asdict()
    fold = np.random.default_rng(0).permutation(len(study.actual)) % FOLDS
    total = 0.0
    for held_out in (fold == number for number in range(FOLDS)):
        curve = sweep(study.actual[~held_out], ranking.scores[~held_out])
        flagged = ranking.scores[held_out] >= best_threshold(curve, **prices).threshold
        actual = study.actual[held_out]
        total += prices["fn_cost"] * np.sum(actual & ~flagged)
        total += prices["fp_cost"] * np.sum(flagged & ~actual)
    return float(total)


def _warn_of_hindsight(section: Section, study: Study) -> None:
    gaps = []
    for name, ranking in study.rankings.items():
        best = best_threshold(ranking.curve, **study.costs._asdict()).cost
        if ranking.distinct > 2 and (unseen := cost_on_unseen_rows(study, ranking)) > best:
            whose = f" for {name}" if len(study.models) > 1 else ""
            gaps.append(f"{_amount(unseen)}{whose} (against {_amount(best)})")
    if gaps:
        section.find(
            "threshold-chosen-here",
            "The “cheapest threshold” in the table of costs was chosen on the same data that it "
            "is scored on, which flatters it. When cross-validation keeps the two apart, the "
            f"total cost of the mistakes is {' and '.join(gaps)}.",
            13,
        )


def _check_tuning(section: Section, study: Study, name: str, ranking: Ranking) -> None:
    """An unusual threshold that is exactly the best one here was probably picked here."""
    decisions, every = study.decisions.get(name), ranking.curve.counts
    if decisions is None or ranking.distinct < FEWEST_TO_SUSPECT:
        return
    counts, usual = decisions.counts, ranking.usual_threshold
    # scikit-learn's predict leaves out a score that equals the usual threshold.
    untuned = [] if usual is None else [usual, np.nextafter(usual, np.inf)]
    if not counts.fp + counts.fn or counts in map(ranking.curve.at, untuned):
        return
    prices = study.costs._asdict()
    goals = {
        "cost": lambda each: -total_cost(each, **prices),
        "F1": f1,
        "accuracy": lambda each: each.tp + each.tn,
        "balanced accuracy": balanced_accuracy,
    }
    for goal, merit in goals.items():
        if merit(counts) == merit(every).max():
            text = (
                f"Your threshold gives exactly the best {goal} that any could on these rows. If "
                "it was chosen on the same data, the figures at that threshold are too good."
            )
            section.find("threshold-looks-tuned", study.about(name, text), 13)
            return


def _amount(cost: float) -> str:
    return f"{cost:,.10g}" if cost < 1e10 else f"{cost:,.0f}"
