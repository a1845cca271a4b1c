"""AUC as pairs of people: each ill person against every healthy one."""

import numpy as np

from fourfold.explorers.controls import slider
from fourfold.explorers.explorer import Explorer, caption, draggable, explorer_axes
from fourfold.explorers.people import CURVE, HEIGHTS, IS_ILL, SCORES, draw_dots, people_axes
from fourfold.plots.curves import draw_roc, mark_point
from fourfold.plots.pen import Pen
from fourfold.plots.style import GREEN, GREY, INK, PURPLE, RULE, draw_box


def explore_pairs() -> Explorer:
    """The hundred people. Row by row, the pairs that the ill win fill the area under the curve."""
    ill = np.flatnonzero(IS_ILL)[::-1]  # from the highest score down
    healthy = SCORES[~IS_ILL]
    beaten, tied = (SCORES[ill, None] > healthy).sum(1), (SCORES[ill, None] == healthy).sum(1)
    rows, columns = len(ill), len(healthy)
    figure, (people, grid) = explorer_axes(2, size=(8.2, 3.3), width_ratios=[1.25, 1])
    people_axes(people, 5.4)
    people.axhline(0, color=GREY, lw=0.6)
    grid.set(xlim=(-0.01, 1.05), ylim=(-0.01, 1.02), xticks=[], yticks=[])
    grid.set(xlabel="60 healthy, highest score first", ylabel="40 ill, highest score first")
    grid.spines[:].set_visible(False)
    grid.hlines(np.linspace(0, 1, rows + 1), 0, 1, color=RULE, lw=0.5, zorder=0)
    grid.vlines(np.linspace(0, 1, columns + 1), 0, 1, color=RULE, lw=0.5, zorder=0)
    draw_roc(grid, CURVE)
    draggable(people, "person", lambda _: (SCORES[ill], HEIGHTS[ill]))
    draggable(grid, "person", lambda persons: (None, (persons - 0.5) / rows))

    def draw(pens: list[Pen], person: int) -> str:
        (people, grid), last = pens, person - 1
        score = SCORES[ill[last]]
        draw_dots(people, ~IS_ILL & (score > SCORES), color=GREEN)
        draw_dots(people, ~IS_ILL & (score == SCORES), color=f"{GREEN}59", mec=GREEN)
        draw_dots(people, ~IS_ILL & (score < SCORES), color="none", mec=GREY)
        draw_dots(people, ill[person:], color="none", mec=PURPLE)
        draw_dots(people, ill[:person], color=f"{PURPLE}66", mec="none")
        draw_dots(people, ill[last:person], color=PURPLE, mec=INK, mew=2)
        for row in range(person):
            ends, won = (row / rows, (row + 1) / rows), 1 - beaten[row] / columns
            alpha = 1 if row == last else 0.4
            draw_box(grid, (won, 1), ends, GREEN, alpha=alpha)
            draw_box(grid, (won - tied[row] / columns, won), ends, GREEN, alpha=alpha / 2.5)
        mark_point(grid, 1, (person - 0.5) / rows, grip=True)
        wins, pairs = (beaten + tied / 2)[:person].sum(), rows * columns
        one = f"Ill person {person} outscores {beaten[last]} and ties with {tied[last]}"
        total = f"{wins:,g} of {pairs:,} pairs won"
        total += f": AUC {wins / pairs:.2f}" if person == rows else " so far"
        return f"{caption(people, one)}. {caption(grid, total)}."

    description = "Each ill person meets every healthy one. The pairs won add up to the AUC."
    return Explorer(figure, draw, description, person=slider("Ill person", 22, 1, rows, 1))
