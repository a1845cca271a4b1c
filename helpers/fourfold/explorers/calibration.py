"""Probabilities bent out of shape, with their order left alone."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from fourfold._base.display import as_decimal
from fourfold._base.labels import positives_and_scores
from fourfold.calibration import brier_score, log_loss, reliability
from fourfold.curves import roc_auc, sweep
from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import PHONE, Explorer, caption, explorer_axes
from fourfold.plots.calibration import draw_reliability, reliability_axes
from fourfold.plots.curves import draw_roc, roc_axes
from fourfold.plots.pen import Pen


def explore_calibration(
    y_true: ArrayLike, probabilities: ArrayLike, positive: Any = None
) -> Explorer:
    """Boldness stretches the log-odds away from 0.5, and shift adds to them."""
    reliability(y_true, probabilities, positive)  # refuses what is not a probability
    actual, values = positives_and_scores(y_true, probabilities, positive)
    values = values.astype(float)
    figure, (diagram, roc) = explorer_axes(2, size=(PHONE, 3.4))
    reliability_axes(diagram)
    roc_axes(roc)

    def draw(pens: list[Pen], boldness: float, shift: float) -> str:
        diagram, roc = pens
        odds_for, odds_against = np.exp(shift) * values**boldness, (1 - values) ** boldness
        bent = odds_for / (odds_for + odds_against)
        draw_reliability(diagram, reliability(actual, bent))
        brier, loss = brier_score(actual, bent), log_loss(actual, bent)
        losses = caption(diagram, f"Brier score {brier:.3f}, log loss {loss:.3f}")
        curve = sweep(actual, bent)
        draw_roc(roc, curve)
        auc = caption(roc, f"AUC {as_decimal(roc_auc(curve), 3)}")
        return f"{losses}, {auc}."

    return Explorer(
        figure,
        draw,
        "Bending the probabilities changes the reliability diagram, but not the ROC curve.",
        boldness=slider("Boldness", 1, 0.1, 4, 0.1, ".1f"),
        shift=slider("Shift", 0, -3, 3, 0.1, ".1f"),
    )
