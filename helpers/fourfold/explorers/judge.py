"""What a judge reports, for any true rate."""

from matplotlib.lines import Line2D

from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import PHONE, Explorer, caption, draggable, explorer_axes
from fourfold.plots.curves import mark_point
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREY, INK, chart_axes


def explore_judge(tpr: float = 0.7, fpr: float = 0.1, true_rate: float = 0.6) -> Explorer:
    figure, (ax,) = explorer_axes(1, size=(PHONE, 4.0))
    chart_axes(ax, "True rate", "The judge's rate")
    draggable(ax, "true_rate")
    (perfect,) = ax.plot([0, 1], [0, 1], ":", color=GREY, lw=1.2, label="a perfect judge")
    key = [Line2D([], [], color=INK, label="this judge"), perfect]
    ax.legend(handles=key, loc="upper left", bbox_to_anchor=(1, 1))

    def draw(pens: list[Pen], tpr: float, fpr: float, true_rate: float) -> str:
        (pen,) = pens
        judged = true_rate * tpr + (1 - true_rate) * fpr
        pen.plot([0, 1], [fpr, tpr], color=INK)
        pen.plot([true_rate, true_rate], [true_rate, judged], color=GREY, lw=1)
        mark_point(pen, true_rate, judged, grip=True)
        return caption(pen, f"The truth is {true_rate:.0%}, and the judge says {judged:.0%}.")

    return Explorer(
        figure,
        draw,
        "The judge's rate against the true rate: a line that runs from its FPR to its TPR.",
        tpr=slider("Judge's TPR", tpr, 0, 1, 0.01),
        fpr=slider("Judge's FPR", fpr, 0, 1, 0.01),
        true_rate=slider("True rate", true_rate, 0, 1, 0.01),
    )
