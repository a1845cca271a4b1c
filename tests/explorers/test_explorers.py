import io
import json
import pickle
import re
import subprocess
import sys
from itertools import product
from pathlib import Path
from xml.etree import ElementTree

import matplotlib
import numpy as np
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from scipy.stats import hypergeom
from sklearn.metrics import f1_score, roc_auc_score

import fourfold
from fourfold import explorers
from fourfold._base.display import COLOURS
from fourfold.confusion import Counts, Matrix
from fourfold.curves import sweep
from fourfold.explorers.controls import slider, steps
from fourfold.explorers.explorer import Explorer, caption, draggable, explorer_axes
from fourfold.explorers.people import IS_ILL
from fourfold.explorers.people import SCORES as PEOPLES_SCORES
from fourfold.explorers.threshold import VIEWS, threshold_slider
from fourfold.metrics import f1, precision
from fourfold.plots.style import STYLE
from fourfold.teaching.explorers import explore_needed_recall, explore_sweep
from fourfold.teaching.slides import enlarged

CLINIC = Counts(tp=30, fp=20, tn=40, fn=10)
Y, SCORES = [1, 1, 0, 1, 0, 0, 1, 0, 0], [0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1]
CURVE = sweep(Y, SCORES)
GROUPS = {"old": sweep(Y, range(10, 1, -1)), "young": sweep(Y, [9, 4, 5, 7, 1, 2, 3, 1, 6])}
PETS = Matrix(["cat", "dog"], np.array([[45, 5], [8, 30]]))
BUILDERS = {
    "counts": lambda: explorers.explore_counts(CLINIC, {"precision": precision}),
    "prevalence": lambda: explorers.explore_prevalence(CLINIC),
    "f_score": explorers.explore_f_score,
    "class_sizes": lambda: explorers.explore_class_sizes(PETS, {"F1": f1}),
    "threshold": lambda: explorers.explore_threshold(CURVE, views=list(VIEWS)),
    "rarity": lambda: explorers.explore_rarity({"model": CURVE}),
    "costs": lambda: explorers.explore_costs(CURVE),
    "calibration": lambda: explorers.explore_calibration(Y, SCORES),
    "sample_size": explorers.explore_sample_size,
    "winner": explorers.explore_winner,
    "tags": lambda: explorers.explore_tag_threshold({"cat": CURVE, "dog": sweep(Y, SCORES[::-1])}),
    "audit": lambda: explorers.explore_audit(Counts(tp=900, fp=100, tn=3000, fn=600)),
    "judge": explorers.explore_judge,
    "fairness": lambda: explorers.explore_fairness(GROUPS),
    "months": lambda: explorers.explore_months({"May": CLINIC, "June": CURVE.at(0.5)}),
    "people": explorers.explore_people,
    "pairs": explorers.explore_pairs,
    "sweep": lambda: explore_sweep(Y, SCORES, "pr", start=0.5),
    "needed_recall": lambda: explore_needed_recall({"model": CURVE}),
}

pytestmark = pytest.mark.filterwarnings("error")


@pytest.fixture(autouse=True)
def course_style():
    with matplotlib.rc_context(STYLE):
        yield


def moving(explorer):
    return f"<svg>{''.join(explorer.picture.frame['panels'])}</svg>"


def said(explorer):
    return explorer.picture.frame["sentence"]


def cells(explorer):
    return BeautifulSoup(explorer.picture.html, "html.parser").select("[data-drags]")


def texts(explorer):
    with explorer.frame() as figure:
        return [text.get_text() for ax in figure.axes for text in ax.texts]


def words(svg):
    return [text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")]


@pytest.mark.parametrize("name", BUILDERS)
def test_every_corner_is_drawn_alike_for_the_notebook_the_web_and_the_record(name):
    explorer = BUILDERS[name]()
    scene, first = explorer.scene, moving(explorer)
    still = [text.get_text() for ax in explorer.figure.axes for text in ax.texts]
    corners = list(product((0, -1), repeat=len(scene.controls)))
    start = [control.position for control in scene.controls.values()]
    pictures = set()
    for positions in [*corners, start]:
        for (key, control), position in zip(scene.controls.items(), positions, strict=True):
            explorer.controls[key].value = control.values[position]
        panels, sentence = scene.at(positions)
        assert explorer.picture.frame == {"panels": panels, "sentence": sentence}
        assert sorted(words(moving(explorer)) + still) == sorted(texts(explorer))
        assert any(map(str.isdigit, sentence)) and "nan" not in moving(explorer)
        pictures.add(moving(explorer))
    # On a phone 390 pixels wide, a panel is shown at 0.84 pixels to the point, or larger.
    assert max(panel.box[2] for panel in scene.panels) * 0.84 <= 390
    assert min(map(float, re.findall(r'font-size(?:="|: )([\d.]+)', explorer.html()))) >= 12
    # Equal classes look the same whether both are tiny or both are large.
    assert len(pictures) >= len(corners)
    assert moving(explorer) == first


def test_the_panels_tile_the_figure_and_hold_their_own_labels():
    explorer = explorers.explore_threshold(CURVE, views=["scores", "matrix", "roc", "pr"])
    boxes = [panel.box for panel in explorer.scene.panels]
    assert sum(w * h for _, _, w, h in boxes) == pytest.approx(6.4 * 5.6 * 72**2, rel=1e-3)
    labels = ["Share of the class", "Predicted", "False positive rate", "Recall"]
    for cell, box, label in zip(cells(explorer), boxes, labels, strict=True):
        assert list(map(float, cell.svg["viewbox"].split()[2:])) == pytest.approx(box[2:])
        assert set(cell.svg.stripped_strings) & set(labels) == {label}
        assert len(cell.parent.contents) == 2


def test_a_scene_runs_with_numpy_alone():
    scene = explorers.explore_f_score().scene
    code = """
import io
import json
import pickle, sys, types
for package in ("explorers", "plots"):  # their __init__ files import what a browser lacks
    sys.modules[f"fourfold.{package}"] = module = types.ModuleType(package)
    module.__path__ = [f"{sys.argv[1]}/{package}"]
import fourfold.plots.histogram, fourfold.plots.theme
from fourfold.explorers.scene import Scene
scene = Scene(lambda pens, **values: str(values["beta"]), *pickle.load(sys.stdin.buffer))
print(scene.at([0, 0, 1]).sentence, {"scipy", "matplotlib", "IPython"} & set(sys.modules))"""
    command = [sys.executable, "-c", code, Path(fourfold.__file__).parent]
    printed = subprocess.check_output(command, input=pickle.dumps((scene.panels, scene.controls)))
    assert printed.split() == [b"0.5", b"set()"]


def test_users_names_stay_text():
    name = '<b>"a"</b> & $x^$'
    explorer = explorers.explore_rarity({name: CURVE})
    assert f"AP: {name} 0.83" in words(moving(explorer))
    assert name in BeautifulSoup(explorer.picture.html, "html.parser").div["aria-label"]
    assert name in cells(explorer)[0].svg.stripped_strings
    assert explorer._repr_mimebundle_()[0]["image/png"]  # as mathematics, it would not parse


def test_a_score_equal_to_the_sliders_reading_is_flagged():
    explorer = explorers.explore_threshold(CURVE, views=["matrix"])
    explorer.controls["threshold"].value = 0.1 + 0.2
    assert texts(explorer) == ["TN", "2", "FP", "3", "FN", "0", "TP", "4"]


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
    control = threshold_slider(curve)
    assert curve.at(control.values[0]) == curve.counts[-1]
    assert curve.at(control.values[-1]) == curve.counts[0]
    assert [float(text) for text in control.texts] == control.values


@pytest.mark.parametrize(
    ("control", "typed", "reading", "value"),
    [
        (steps("", 0.5, [0.001, 0.01], ".3f"), "1.0%", "0.010", 0.01),
        (steps("", 0.5, [0.001, 0.01], ".3f"), " 0.012", "0.010", 0.01),
        (steps("", 0.5, [0.001, 0.01], ".3f"), "half", "0.500", 0.5),
        (steps("", 50, [10, 10_000]), "9,000", "10,000", 10_000),
        (steps("", 1, [0.5, 5]), "0,5", "0.5", 0.5),
        (slider("", 5, 0, 50, 1), "1,2", "1", 1),
        (slider("", 0.9, 0.5, 0.95, 0.05, ".0%"), "0.7", "70%", 0.7),
        (slider("", 0.5, 0, 1, 0.01), "0.333", "0.33", 0.33),
        (slider("", 0.5, 0, 1, 0.01), "0,25", "0.25", 0.25),
        (slider("", 0.5, 0, 1, 0.01), "25%", "0.25", 0.25),
        (slider("", 0.5, 0, 1, 0.01), "7", "1.00", 1),
        (slider("", 0.5, 0, 1, 0.01), "nan", "0.50", 0.5),
        (slider("", 0.157, 0, 1, 0.01), "", "0.157", 0.157),
        (slider("", 1, -3, 3, 0.1, ".1f"), "−0", "0.0", 0),
        (slider("", 5, 0, 50, 1), "7.8", "8", 8),
    ],
)
def test_what_is_typed_in_a_readout_ends_as_what_is_drawn(control, typed, reading, value):
    explorer = Explorer(explorer_axes(1)[0], lambda pens, x: f"drew {x:g}.", "", x=control)
    _, box = explorer.row.children[0].children
    box.value = typed
    assert box.value == reading
    assert said(explorer) == f"drew {value:g}."


@pytest.mark.parametrize(
    ("name", "control"),
    [("judge", "true_rate"), ("audit", "share"), ("rarity", "share"), ("needed_recall", "needed")],
)
def test_every_box_for_a_share_reads_a_number_alike(name, control):
    control = BUILDERS[name]().scene.controls[control]
    assert control.read("0.5") == control.read("50%") == 0.5
    assert control.read("1") == control.values[-1]
    assert "%" not in "".join(control.texts)


def test_undefined_precision_is_said_in_words():
    explorer = explorers.explore_counts(Counts(tp=0, fp=0, tn=5, fn=5), {"precision": precision})
    assert "undefined" in texts(explorer)
    assert explorer.scene.frame(tp=0, fp=0, tn=5, fn=5).sentence == (
        "TP 0, FP 0, TN 5, FN 5; 5 ill, 0 flagged, 5 wrong results; precision undefined."
    )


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


def test_a_slides_picture_is_sharp_enough_for_a_projector():
    data, _ = enlarged(explorers.explore_f_score())._repr_mimebundle_()
    assert Image.open(io.BytesIO(data["image/png"])).size == (1360, 560)


def test_an_unknown_view_is_refused():
    with pytest.raises(ValueError, match="Give a list of some of"):
        explorers.explore_threshold(CURVE, views=["lift"])


def test_one_tags_threshold_moves_the_averages_as_scikit_learn_has_them():
    scores = np.c_[SCORES, SCORES[::-1]]
    scene = BUILDERS["tags"]().scene
    sentence = scene.frame(tag="dog", threshold=0.2).sentence
    for average in ("micro", "macro"):
        expected = f1_score(np.c_[Y, Y], scores >= [0.5, 0.2], average=average)
        assert f"{average} F1 {expected:.2f}" in sentence


def test_an_audits_typical_error_is_that_of_a_sample_without_replacement():
    sentence = BUILDERS["audit"]().scene.frame(share=0.2, budget=500).sentence
    expected = hypergeom(1000, 900, 100).std() / 100
    assert sentence.startswith("100 flagged, 400 passed.")
    assert float(sentence.split()[-1].rstrip(".")) == pytest.approx(expected, abs=0.002)


def test_the_judge_reports_its_hits_and_its_false_alarms():
    sentence = BUILDERS["judge"]().scene.frame(tpr=0.8, fpr=0.2, true_rate=0.25).sentence
    assert sentence == "The truth is 25%, and the judge says 35%."


def test_the_people_are_the_worked_example_and_each_is_a_dot_in_their_outcomes_colour():
    explorer = explorers.explore_people()
    assert said(explorer) == (
        "40 sent home, 20 false alarms, 10 missed, 30 found. "
        "Precision 0.60, Recall 0.75, Accuracy 0.70."
    )
    assert "30 of the 50 called back" in words(moving(explorer))
    for threshold in explorer.scene.controls["threshold"].values:
        explorer.controls["threshold"].value = threshold
        counts = sweep(IS_ILL, PEOPLES_SCORES).at(threshold)
        for crowd in ElementTree.fromstring(moving(explorer)).findall(".//g[@class]"):
            assert len(crowd) == getattr(counts, crowd.get("class").lower())
            assert COLOURS[crowd.get("class")] in crowd.get("style")


def test_the_pairs_that_the_ill_win_are_scikit_learns_auc():
    sentence = explorers.explore_pairs().scene.frame(person=40).sentence
    auc = roc_auc_score(IS_ILL, PEOPLES_SCORES)
    assert sentence.endswith(f"{auc * 2400:,g} of 2,400 pairs won: AUC {auc:.2f}.")


def test_a_point_on_a_curve_is_dragged_to_where_its_threshold_draws_it():
    explorer = explorers.explore_threshold(CURVE, views=["roc"])
    (drag,) = json.loads(cells(explorer)[0]["data-drags"])
    for position in (0, 25, 60):
        explorer.picture._handle_custom_msg({drag["name"]: position}, [])
        dot = ElementTree.fromstring(moving(explorer)).find(".//circle")
        assert [float(dot.get(f"c{axis}")) for axis in "xy"] == [drag[a][position] for a in "xy"]


def test_dragging_what_is_no_slider_is_refused():
    figure, (ax,) = explorer_axes(1)
    draggable(ax, "treshold")
    with pytest.raises(ValueError, match="'treshold' is draggable"):
        Explorer(figure, lambda pens, threshold: "", "", threshold=slider("", 0, 0, 1, 1))


@pytest.mark.parametrize(("name", "control"), [("judge", "true_rate"), ("winner", "rows")])
def test_the_frames_sent_ahead_are_those_that_a_key_press_brings(name, control, monkeypatch):
    explorer, sent = BUILDERS[name](), []
    monkeypatch.setattr(explorer.picture, "send", sent.extend)
    explorer.picture._handle_custom_msg({control: 2}, [])
    explorer.picture._handle_custom_msg({}, [])
    assert len(sent) == 2
    for ahead in sent:
        assert ahead["id"] == explorer.controls[control].model_id
        explorer.controls[control].set_trait(ahead["trait"], ahead["to"])
        assert explorer.picture.frame.items() <= ahead.items()


def test_the_tag_explorer_says_which_tag_moved_and_from_where():
    sentence = BUILDERS["tags"]().scene.frame(tag="dog", threshold=0.2).sentence
    now, first = (f1_score(Y, np.array(SCORES[::-1]) >= cut) for cut in (0.2, 0.5))
    assert sentence.startswith(f"dog: F1 {now:.2f}, from {first:.2f} at 0.5.")


def test_each_group_follows_its_own_threshold():
    explorer = BUILDERS["fairness"]()
    explorer.controls["one"].value = 9
    assert said(explorer) == (
        "old and young: selection rate 0.22 and 0.44, gap 0.22; recall 0.50 and 0.50, gap 0.00; "
        "FPR 0.00 and 0.40, gap 0.40; precision 1.00 and 0.50, gap 0.50."
    )
    with pytest.raises(ValueError, match="whole numbers from 1 to 10"):
        explorers.explore_fairness({"old": CURVE, "young": CURVE})


def test_a_month_shows_its_own_table():
    explorer = BUILDERS["months"]()
    assert said(explorer).startswith("May: recall 0.75, FPR 0.33, precision 0.60, prevalence 0.40")
    explorer.controls["month"].value = "June"
    assert said(explorer).startswith("June: recall 0.75, FPR 0.40, precision 0.60, prevalence 0.44")


def test_a_month_without_cases_is_a_marked_gap_and_the_slider_names_its_months():
    months = {"2009-12": CLINIC, "2010-01": Counts(tp=0, fn=0, fp=0, tn=0), "2010-02": CLINIC}
    explorer = explorers.explore_months(months)
    chart, (slider, box) = explorer.figure.axes[0], explorer.row.children[0].children
    assert np.isnan(chart.lines[0].get_ydata()).tolist() == [False, True, False]
    assert [(text.get_text(), text.get_position()[0]) for text in chart.texts] == [("no cases", 2)]
    assert box.value == "2009-12"
    box.value = "2010-01"
    assert said(explorer).startswith("2010-01: recall undefined")
    box.value = "3"
    assert slider.value == box.value == "2010-01"


def test_room_is_kept_only_above_the_panels_that_get_a_caption():
    figure, axes = explorer_axes(2)
    Explorer(figure, lambda pens, n: caption(pens[1], f"{n}"), "", n=slider("N", 1, 1, 2, 1))
    assert [ax.get_title() for ax in axes] == ["", " "]
