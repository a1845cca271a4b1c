"""The figures are R's, from tools/reference_intervals.R."""

from pathlib import Path

import pandas as pd
import pytest

from fourfold import uncertainty as un
from fourfold.calibration import brier_score, log_loss
from fourfold.curves import average_precision
from fourfold.metrics import f1, mcc, recall

FIXTURES = Path(__file__).parents[1] / "fixtures"
LINES = (FIXTURES / "r-figures.txt").read_text().splitlines()[1:]
FIGURES = dict(line.split(": ") for line in LINES)
ID, Y, W, A, B = (column for _, column in pd.read_csv(FIXTURES / "r-rows.csv").items())
FLAG, FLAG_B, DESIGN = A >= 0.5, B >= 0.5, {"weight": W, "cluster": ID}
OURS = {
    "recall": lambda: un.metric_interval(recall, Y, FLAG),
    "exact": lambda: un.proportion_interval(30, 40, method="exact"),
    "f1": lambda: un.metric_interval(f1, Y, FLAG),
    "mcnemar": lambda: [un.mcnemar(Y, FLAG, FLAG_B).p_value],
    "bonett price": lambda: un.mcnemar(Y, FLAG, FLAG_B).difference,
    "fisher": lambda: [un.compare_groups(FLAG == Y, ID <= 12).p_value],
    "newcombe": lambda: un.compare_groups(FLAG == Y, ID <= 12).difference,
    "holm": lambda: un.holm([0.04, 0.01, 0.03, 0.6]),
    "promise": lambda: [un.safe_threshold(Y, A, min_recall=0.8).threshold],
    "precision promise": lambda: [un.safe_threshold(Y, A, min_precision=0.5).threshold],
    "delong 400": lambda: un.auc_interval(Y, A),
    "delong test 400": lambda: un.compare_aucs(Y, A, B),
    "delong 40": lambda: un.auc_interval(Y[:40], A[:40], textbook=True),
    "delong test 40": lambda: un.compare_aucs(Y[:40], A[:40], B[:40]).delong,
    "logit delong": lambda: un.auc_interval(Y[:40], A[:40]),
    "mover": lambda: un.compare_aucs(Y[:40], A[:40], B[:40]).difference,
    "design groups": lambda: un.compare_groups(FLAG == Y, ID <= 12, **DESIGN).difference,
    "design recall": lambda: un.metric_interval(recall, Y, FLAG, **DESIGN),
    "design f1": lambda: un.metric_interval(f1, Y, FLAG, **DESIGN),
    "design brier": lambda: un.loss_interval(brier_score, Y, A, **DESIGN),
    "design log loss": lambda: un.loss_interval(log_loss, Y, A, **DESIGN),
    "design mcnemar": lambda: un.mcnemar(Y, FLAG, FLAG_B, **DESIGN),
    "design mcc": lambda: un.metric_interval(mcc, Y, FLAG, **DESIGN),
    "design ap": lambda: un.area_interval(average_precision, Y, A, **DESIGN),
    "design auc": lambda: un.auc_interval(Y, A, **DESIGN),
}


def numbers_in(result):
    if hasattr(result, "difference"):
        return [*numbers_in(result.difference), result.p_value]
    return [result.low, result.high] if isinstance(result, un.Interval) else list(result)


@pytest.mark.parametrize("name", sorted({*FIGURES, *OURS}))
def test_the_result_is_rs(name):
    expected = [float(number) for number in FIGURES[name].split()]
    assert numbers_in(OURS[name]()) == pytest.approx(expected, rel=1e-6)
