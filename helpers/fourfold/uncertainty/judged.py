"""The interval for a rate that has been corrected for a judge's errors."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.columns import Array
from fourfold._base.labels import as_labels, classes_in, paired_labels, positive_class
from fourfold.agreement import corrected_rate
from fourfold.confusion import Counts
from fourfold.uncertainty.interval import Interval, z_for
from fourfold.uncertainty.proportions import share_of
from fourfold.uncertainty.spread import read_sample


def corrected_rate_interval(
    judged: ArrayLike,
    y_true: ArrayLike,
    y_judge: ArrayLike,
    positive: Any = None,
    *,
    labelled_weight: ArrayLike | None = None,
    labelled_cluster: ArrayLike | None = None,
    **design: Any,
) -> Interval:
    """The true rate among the rows that the judge labelled as `judged`.

    `y_true` and `y_judge` are a labelled sample of the same kind of rows. weight= and cluster=
    describe `judged`, and the other two that sample.
    """
    verdicts, (truth, guess, _) = as_labels(judged, "judged"), paired_labels(y_true, y_judge)
    positive = positive_class(classes_in(judged=verdicts, y_true=truth, y_judge=guess), positive)
    verdicts, actual, flagged = verdicts == positive, truth == positive, guess == positive
    sample = read_sample({"judged": judged}, **design)
    columns, confidence = {"y_true": y_true, "y_judge": y_judge}, sample.confidence
    labelled = read_sample(columns, labelled_weight, labelled_cluster, confidence)
    three = [share_of(verdicts, sample)]  # the judge's rate, its TPR and its FPR
    by_class = labelled.follows(actual, flagged)
    three += [share_of(flagged[x], labelled.only(x, by_class)) for x in (actual, ~actual)]
    sizes = np.array([each.worth(confidence) for each in three])
    hits = np.nan_to_num([each.estimate for each in three]) * sizes
    (tp, fp), (fn, tn) = hits[1:], (sizes - hits)[1:]
    estimate = corrected_rate(three[0].estimate, Counts(tp=tp, fp=fp, tn=tn, fn=fn))
    r = 0 if labelled.cluster is None else three[1].correlation(three[2])
    low, high = _lang_reiczigel(hits, sizes, r, z_for(confidence))
    notes = [each.lacking() for each in three]
    if not low < high:
        notes.append("no true rate fits: the judge errs differently here than on the labelled rows")
    if any(notes):
        return Interval(estimate, confidence=confidence, note=next(filter(None, notes)))
    plain = all(each.sample.is_plain for each in three)
    method = "Lang–Reiczigel" + ("" if plain else ", on Korn–Graubard's effective sizes")
    return Interval(estimate, low, high, confidence, method)


def _lang_reiczigel(hits: Array, sizes: Array, r: float, z: float) -> list[float]:
    """`r` is the correlation of the TPR and the FPR, which is 0 unless they share clusters."""
    added = np.array([z**2, 2, 2])
    rate, tpr, fpr = shares = (hits + added / 2) / (sizes + added)
    variances = shares * (1 - shares) / (sizes + added)
    true = (rate - fpr) / (tpr - fpr)
    middle = true + 2 * z**2 * (variances @ [0, true, true - 1])
    shared = 2 * r * true * (1 - true) * np.sqrt(variances[1] * variances[2])
    error = np.sqrt(variances @ [1, true**2, (1 - true) ** 2] + shared) / abs(tpr - fpr)
    return np.clip([middle - z * error, middle + z * error], 0, 1).tolist()
