import io
from itertools import product

import numpy as np
import pytest
from PIL import Image

from fourfold import explorers
from fourfold.confusion import Counts, Matrix
from fourfold.curves import sweep
from fourfold.explorers.threshold import VIEWS, as_typed, threshold_slider
from fourfold.metrics import f1, precision

CLINIC = Counts(tp=30, fp=20, tn=40, fn=10)
CURVE = sweep([1, 1, 0, 1, 0, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1])
PETS = Matrix(["cat", "dog"], np.array([[45, 5], [8, 30]]))
BUILDERS = {
    "counts": lambda: explorers.explore_counts(CLINIC, {"precision": precision}),
    "prevalence": lambda: explorers.explore_prevalence(CLINIC),
    "f_score": explorers.explore_f_score,
    "class_sizes": lambda: explorers.explore_class_sizes(PETS, {"F1": f1}),
    "threshold": lambda: explorers.explore_threshold(CURVE, views=list(VIEWS)),
    "rarity": lambda: explorers.explore_rarity({"model": CURVE}),
}

pytestmark = pytest.mark.filterwarnings("error")


def ends(control):
    if hasattr(control, "options"):
        return control.options[0][1], control.options[-1][1]
    return control.min, control.max


def texts(explorer):
    with explorer.frame() as figure:
        return [text.get_text() for ax in figure.axes for text in ax.texts]


@pytest.mark.parametrize("name", BUILDERS)
def test_every_corner_draws_and_leaves_nothing_behind(name):
    explorer = BUILDERS[name]()
    controls = list(explorer.controls.values())
    start, first = [control.value for control in controls], explorer.image.value
    pictures = set()
    for values in [*product(*map(ends, controls)), start]:
        for control, value in zip(controls, values, strict=True):
            control.value = value
        pictures.add(explorer.image.value)
    # Equal classes look the same whether both are tiny or both are large.
    assert len(pictures) == 2 ** len(controls) + (name != "class_sizes")
    assert explorer.image.value == first


def test_a_frame_looks_like_the_whole_figure_drawn_afresh():
    explorer = explorers.explore_threshold(CURVE, views=["scores", "matrix", "roc", "pr"])
    explorer.controls["threshold"].value = 0.35
    painted = np.asarray(Image.open(io.BytesIO(explorer.image.value)), dtype=int)
    with explorer.frame():
        explorer.canvas.draw()
    redrawn = np.asarray(explorer.canvas.buffer_rgba())[..., :3]
    assert (np.abs(painted - redrawn).max(axis=2) > 30).mean() < 0.002


def test_a_score_equal_to_the_sliders_reading_is_flagged():
    explorer = explorers.explore_threshold(CURVE, views=["matrix"])
    explorer.controls["threshold"].value = 0.1 + 0.2
    assert texts(explorer) == ["TN", "FP", "FN", "TP", "2", "3", "0", "4"]


@pytest.mark.parametrize(
    "scores",
    [
        [0, 1],
        [0.3, 0.7],
        [-250.5, 28.4],
        [1e-9, 3e-9],
        [5, 5],
        [0, 0],
        [1e9, 1e9 + 1],
        [0.07, 0.57],
    ],
)
def test_the_sliders_ends_flag_everybody_and_nobody(scores):
    curve = sweep([0, 1], scores)
    slider = threshold_slider(curve)
    assert curve.at(as_typed(slider.min)) == curve.counts[-1]
    assert curve.at(as_typed(slider.max)) == curve.counts[0]


def test_undefined_precision_is_said_in_words():
    explorer = explorers.explore_counts(Counts(tp=0, fp=0, tn=5, fn=5), {"precision": precision})
    assert "undefined" in texts(explorer)


def test_the_f_explorer_agrees_with_f1():
    assert texts(explorers.explore_f_score(precision=0.6, recall=1))[-2:] == ["0.80", "0.75"]


def test_rarity_changes_ap_but_not_auc():
    explorer = BUILDERS["rarity"]()
    assert texts(explorer) == ["AUC: model 0.80", "AP: model 0.83"]
    explorer.controls["share"].value = 0.001
    assert texts(explorer) == ["AUC: model 0.80", "AP: model 0.50"]


def test_an_explorer_shows_as_a_widget_and_as_a_described_picture():
    explorer = explorers.explore_f_score()
    data, metadata = explorer._repr_mimebundle_()
    assert data["image/png"].startswith(b"\x89PNG")
    assert "application/vnd.jupyter.widget-view+json" in data
    assert metadata["image/png"]["alt"] == explorer.description


def test_an_unknown_view_is_refused():
    with pytest.raises(ValueError, match="Give a list of some of"):
        explorers.explore_threshold(CURVE, views=["lift"])
