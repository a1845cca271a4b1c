"""What the mistakes cost, and the threshold at which they cost least."""

from dataclasses import dataclass
from decimal import ROUND_FLOOR, Context, Decimal
from numbers import Real

import numpy as np

from fourfold.confusion import Counts, Value
from fourfold.curves import Curve


@dataclass(frozen=True)
class Decision:
    """Flag every score >= threshold. inf flags nobody, and -inf flags everybody."""

    threshold: float
    counts: Counts
    cost: float
    rule: str  # the same, in words

    def __repr__(self) -> str:
        return f"{self.rule}, at a cost of {self.cost:,.10g}"


def total_cost(counts: Counts, *, fn_cost: float, fp_cost: float) -> Value:
    """The price of all the misses and false alarms. curve.counts gives it at every threshold."""
    _check_prices(fn_cost, fp_cost)
    return float(fn_cost) * counts.fn + float(fp_cost) * counts.fp


def break_even(*, fn_cost: float, fp_cost: float) -> float:
    """The probability at which flagging a case and passing it cost the same on average."""
    _check_prices(fn_cost, fp_cost)
    return float(fp_cost) / (float(fp_cost) + float(fn_cost))


def best_threshold(curve: Curve, *, fn_cost: float, fp_cost: float) -> Decision:
    """The cheapest threshold on these rows. Of several as cheap, the one that flags fewest."""
    costs = total_cost(curve.counts, fn_cost=fn_cost, fp_cost=fp_cost)
    # isclose, because three mistakes at 0.1 must tie with one at 0.3.
    best = int(np.isclose(costs, costs.min(), rtol=1e-14, atol=0).argmax())
    threshold = float(curve.thresholds[best])
    if best == 0:
        rule = "flag nobody"
    elif best == len(costs) - 1:
        threshold, rule = -np.inf, "flag everybody"
    else:
        rule = f"flag scores of {_shortened(threshold, curve.thresholds[best + 1])} or more"
    return Decision(threshold, curve.counts[best], float(costs[best]), rule)


def _shortened(threshold: float, next_score: float) -> str:
    """The threshold rounded down as far as it can be while it flags the same rows."""
    for digits in range(3, 17):
        short = float(Context(digits, ROUND_FLOOR).create_decimal(Decimal(repr(threshold))))
        if short > next_score:
            return repr(short).removesuffix(".0")
    return repr(threshold)


def _check_prices(fn_cost: float, fp_cost: float) -> None:
    for name, price in {"fn_cost": fn_cost, "fp_cost": fp_cost}.items():
        if not isinstance(price, Real) or not 0 <= float(price) < np.inf:
            raise ValueError(f"{name} is {price!r}, but a cost must be a number, zero or more.")
    if fn_cost == fp_cost == 0:
        raise ValueError("fn_cost and fp_cost are both 0. Give at least one mistake a price.")
