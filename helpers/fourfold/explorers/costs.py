"""The cheapest threshold, as a miss gets dearer or cheaper."""

from collections.abc import Sequence
from typing import Any

from fourfold.costs import best_threshold, break_even
from fourfold.curves import Curve
from fourfold.explorers.controls import steps
from fourfold.explorers.explorer import Explorer, caption, draggable, explorer_axes
from fourfold.plots.costs import cost_axes, draw_costs
from fourfold.plots.matrices import NAMES, outcome_cells, write_counts
from fourfold.plots.pen import Pen
from fourfold.plots.style import INK

PRICES = (0.1, 0.2, 0.5, 1, 2, 3, 5, 10, 20, 50)


def explore_costs(curve: Curve, names: Sequence[Any] = NAMES) -> Explorer:
    """A false alarm costs 1, and a slider sets the cost of a miss. The scores are probabilities."""
    everyone = curve.counts[0]
    if not (everyone.positives and everyone.negatives):
        raise ValueError("These rows are all of one class, so there is no cost to trade off.")
    figure, (chart, table) = explorer_axes(2, size=(8.4, 3.4), width_ratios=[1.6, 1])
    cost_axes(chart, curve, "Cost ÷ cost of the better baseline")
    chart.set_ylim(0, 2)
    evens = [break_even(fn_cost=price, fp_cost=1) for price in PRICES]
    draggable(chart, "fn_cost", lambda _: (evens, None))
    outcome_cells(table, names)

    def draw(pens: list[Pen], fn_cost: float) -> str:
        chart, table = pens
        best = best_threshold(curve, fn_cost=fn_cost, fp_cost=1)
        baseline = min(fn_cost * everyone.positives, everyone.negatives)
        draw_costs(chart, curve, best, fn_cost, 1, unit=baseline)
        theory = break_even(fn_cost=fn_cost, fp_cost=1)
        chart.plot([theory, theory], [0, 2], "--", color=INK, lw=1.2)
        chart.plot(chart.get_xlim(), [1, 1], ":", color=INK, lw=1.2)
        rule = caption(chart, f"break-even {theory:.3f}; cheapest: {best.rule}")
        saving = caption(table, f"At the cheapest: saves {1 - best.cost / baseline:.0%}")
        return f"{rule}. {saving}, with {write_counts(table, best.counts)}."

    description = "As a miss gets dearer, the cheapest threshold moves down."
    return Explorer(figure, draw, description, fn_cost=steps("Cost of a miss", 5, PRICES))
