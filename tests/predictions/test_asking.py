"""What the input says is read, and what it leaves open is asked."""

import io

import numpy as np
import pandas as pd
import pytest

from fourfold.predictions.gathering import gather
from fourfold.predictions.pipeline import check
from fourfold.predictions.reading import Reading
from fourfold.predictions.roles import ROLES


def read(*data, positive=None, **options):
    data = [io.StringIO(each) if isinstance(each, str) else each for each in data]
    named = {role: options.pop(role, None) for role in ROLES}
    reading = Reading(**options)
    return check(gather(data, named, reading), reading, positive, None)


def owners(headers, classes, **options):
    """The class that each column was given to."""
    scores = pd.DataFrame(np.tile(np.arange(len(classes)), (len(classes), 1)), columns=headers)
    found = read(classes, score=scores, **options)
    return [found.classes[at] for at in found.scores["model"][0].argsort()]


PETS = ["dog", "bird", "cat"]


@pytest.mark.parametrize(
    ("headers", "classes"),
    [
        (PETS, PETS),
        (["model_dog_prob", "model_bird_prob", "model_cat_prob"], PETS),
        (["P(Dog)", "P(Bird)", "P(Cat)"], PETS),
        (["probDog", "probBird", "probCat"], PETS),
        (["dog_score", "p_bird", "cat"], PETS),
        (["p_spam", "p_not_spam"], ["spam", "not spam"]),
        (["X.feature.request", "X.bug"], ["feature request", "bug"]),
        (["p11", "p1", "p10"], [11, 1, 10]),
        (["p_1", "p_-1", "p_0"], [1, -1, 0]),
        (["p_A-", "p_A+", "p_A"], ["A-", "A+", "A"]),
        (["p_True", "p_False"], [True, False]),
        (["점수_음성", "점수_양성"], ["음성", "양성"]),
        ([2, 0, 1], [2, 0, 1]),
    ],
)
def test_columns_go_to_the_classes_that_they_name(headers, classes):
    assert owners(headers, classes) == classes
    assert owners(headers, classes, labels=classes[::-1]) == classes


@pytest.mark.parametrize(
    ("headers", "classes"),
    [
        (["p_dog", "p_brd", "p_cat"], PETS),
        (["first", "second", "third"], PETS),
        (["0", "1", "2"], PETS),
        (["p1", "p2", "p3"], [0, 1, 2]),
        (["V1", "V2", "V3"], [3, 1, 2]),
        (["p_not_spam", "p_spam"], ["ham", "spam"]),
    ],
)
def test_columns_that_do_not_all_name_a_class_need_the_order(headers, classes):
    with pytest.raises(ValueError, match="labels=, in the order of the columns"):
        owners(headers, classes)
    assert owners(headers, classes, labels=classes) == classes


@pytest.mark.parametrize("headers", [["p_dog", "p_brd", "p_cat"], ["my dog", "b", "c"]])
def test_no_order_overrules_a_header(headers):
    with pytest.raises(ValueError, match="names 'dog', but labels= has 'bird'"):
        owners(headers, PETS, labels=sorted(PETS))


def test_only_an_arrays_own_numbering_is_no_name():
    assert owners(["column_0", "column_1", "column_2"], PETS) == sorted(PETS)
    assert owners(pd.RangeIndex(1, 4), [1, 2, 3], labels=[3, 2, 1]) == [1, 2, 3]


def test_a_bare_matrix_that_the_predictions_contradict_needs_the_order():
    with pytest.raises(ValueError, match="labels=, in the order of the columns"):
        read(PETS, PETS, np.eye(3))
    assert read(PETS, PETS, np.eye(3), labels=PETS).scores["model"].trace() == 3
    assert read([0, 1, 1], [0, 1, 1], [[0.9, 0.1], [0.7, 0.3], [0.6, 0.4]]).scores  # cut at 0.3


@pytest.mark.parametrize(
    ("positive", "other", "right", "wrong"),
    [
        ("spam", "ham", "p_spam", "p_ham"),
        ("spam", "not spam", "P(spam)", "p_not_spam"),
        ("not spam", "spam", "p_not_spam", "Spam score"),
        (1, 0, "model_0", "p0"),
        (True, False, "p_True", "prob_false"),
    ],
)
def test_a_lone_column_that_names_the_other_class_is_asked_about(positive, other, right, wrong):
    table = pd.DataFrame({"actual": [positive, other], right: [0.9, 0.2], wrong: [0.1, 0.8]})
    assert read(table, score=right, positive=positive).scores["model"][0] == 0.9
    with pytest.raises(ValueError, match=f"names {other!r}.*confidence=False"):
        read(table, score=wrong, positive=positive)
    assert read(table, score=wrong, positive=positive, confidence=False).scores["model"][0] == 0.1


@pytest.mark.parametrize(
    ("actual", "predicted"),
    [([0, 1], [-1, 1]), ([1, 2, 3], [0, 1, 2]), (["ham", "spam"], ["not spam", "spam"])],
)
def test_two_codings_that_share_a_label_are_asked_about(actual, predicted):
    with pytest.raises(ValueError, match=r"but never .*labels="):
        read(actual * 3, predicted * 3)
    assert read(actual * 3, predicted * 3, labels=actual).strays == [str(predicted[0])]


def test_a_separator_that_splits_nothing_is_asked_about():
    with pytest.raises(ValueError, match="tags=','"):
        read(["bug, ui", "bug", "ui"], ["bug;ui", "bug", "ui"], tags=";")
    assert len(read(["bug, ui;api", "bug", "ui"], ["bug", "bug", "ui"], tags=";").classes) == 4


@pytest.mark.parametrize("last", ["owl,owl\nhen,dog\n", "hen,dog\n", "dog,owl\n"])
def test_a_first_row_with_a_label_that_comes_again_far_below_is_no_header(last):
    with pytest.raises(ValueError, match="no header"):
        read("owl,hen\n" + "cat,cat\ndog,cat\n" * 60 + last, truth="owl", pred="hen")


@pytest.mark.parametrize(
    ("text", "output"),
    [
        ("spam,predicted\nspam,ham\nham,ham\n", {"pred": "predicted"}),
        ("spam,p\nspam,0.9\nham,0.2\n", {"score": "p"}),
        ("spam,1\n0,1\n1,1\n", {"pred": "1"}),
        ("id,spam,said\n1,spam,ham\n2,ham,ham\n", {"pred": "said"}),
        ('{"spam": "a", "said": "said"}\n{"spam": "b", "said": "b"}', {"pred": "said"}),
    ],
)
def test_a_column_may_be_named_after_its_class_where_the_header_is_plain(text, output):
    assert len(read(text, truth="spam", **output).truth) == 2


def test_a_number_above_the_scores_does_not_make_a_header():
    text = "owl,hen,1\n" + "cat,cat,0.3\ndog,cat,0.2\n" * 60 + "hen,owl,0.1\n"
    with pytest.raises(ValueError, match="no header: 'hen' is in the rows below"):
        read(text, truth="owl", pred="hen", score="1")


def test_a_table_may_have_a_column_named_after_a_label():
    table = pd.DataFrame({"gold": ["gold", "tin"], "said": ["tin", "tin"]})
    assert read(table, truth="gold", pred="said").classes == ["gold", "tin"]


def test_the_pairing_is_stated():
    assert read(PETS, score=np.eye(3)).provenance == [
        "The columns of the scores are paired by position: column 1 is “bird”, column 2 is “cat”, "
        "column 3 is “dog”."
    ]
    _, said = read("actual,p_b,p_a\na,0,1\nb,1,0\n", score=["p_b", "p_a"]).provenance
    assert said.endswith("by name: “p_b” is “b”, “p_a” is “a”.")


def test_actual_and_predicted_tags_have_prefixes_of_their_own():
    text = "true_bug,true_ui,pred_ui,pred_bug,p_ui,p_bug\n1,0,0,1,0.2,0.9\n1,1,1,0,0.7,0.4\n"
    found = read(text, ["true_bug", "true_ui"], ["pred_ui", "pred_bug"], ["p_ui", "p_bug"])
    assert found.labels["model"].tolist() == [[True, False], [False, True]]
    assert found.scores["model"].tolist() == [[0.9, 0.2], [0.4, 0.7]]


def test_rows_with_no_tags_are_rows():
    text = "truth,pred\na;b,a\n,\nb,b\n,\n,\n"
    assert read(text, tags=";").truth.sum(axis=1).tolist() == [2, 0, 1, 0, 0]
    for undeclared in ("id,truth,pred\n1,,a\n2,a;b,a\n", "id,truth,pred\n1,a,a\n2,,a\n", text):
        with pytest.raises(ValueError, match="tags=';'"):
            read(undeclared)


@pytest.mark.parametrize("tags", [None, ","])
@pytest.mark.parametrize("form", ["[{}, {}, {}]", "[{} {} {}]", "[{}. {}. {}.]", "({},{},{})"])
def test_a_0_or_1_for_each_tag_saved_as_text(form, tags):
    rows = [[1, 0, 0], [0, 1, 1]]
    text = "truth;pred\n" + "".join(f"{form.format(*row)};[0, 0, 1]\n" for row in rows)
    assert read(text, tags=tags).truth.tolist() == rows


@pytest.mark.parametrize("cells", [("1,0,0", "0,1,1"), ("0,0", "0,1"), ("[1, 0, 0]", "[1, 0]")])
def test_0_and_1_are_not_taken_for_the_names_of_tags(cells):
    with pytest.raises(ValueError, match=r"line 2.* a 0 or 1 for each tag"):
        read("truth;pred\n" + "".join(f"{cell};{cell}\n" for cell in cells), tags=",")


@pytest.mark.parametrize(
    "cell", ["['a, b', 'c']", "['a, b' 'c']", "{'c', 'a, b'}", "[np.str_('a, b'), np.str_('c')]"]
)
def test_names_of_tags_saved_as_text(cell):
    found = read(f"truth\tpred\n{cell}\t['c']\n[]\tsorry\n")
    assert (found.classes, found.strays) == (["a, b", "c"], ["sorry"])
    assert found.labels["model"].tolist() == [[0, 1, 0], [0, 0, 1]]


def test_a_range_in_brackets_is_a_class():
    bins = ["[0, 10]", "[11, 20]", "[21, 30]"]
    assert read(bins, bins).classes == bins


def test_lists_of_scores_saved_as_text():
    found = read('truth,score\n0,"[0.7, 3e-1]"\n1,[-0.1 0.8]\n')
    assert found.scores["model"].tolist() == [[0.7, 0.3], [-0.1, 0.8]]


def test_a_column_given_twice_in_a_table():
    table = pd.DataFrame([[0, 1, 1], [1, 7, 7]], columns=["truth", "score", "score"])
    assert read(table).scores["model"].tolist() == [1, 7]


@pytest.mark.parametrize("full", [1, 100])
def test_scores_that_may_be_a_confidence_are_asked_about(full):
    given = [1, 1, 0, 0], [1, 0, 0, 1], np.array([0.75, 0.875, 1, 0.5]) * full
    with pytest.raises(ValueError, match=r"confidence=True.*confidence=False"):
        read(*given)
    assert read(*given, confidence=False).scores["model"].tolist() == given[2].tolist()
    found = read(*given, confidence=True)
    assert (found.scores["model"] / full).tolist() == [0.75, 0.125, 0, 0.5]
    assert "confidence in the predicted class" in found.provenance[0]


def test_scores_that_explain_the_labels_are_not_asked_about():
    assert read([1, 0, 0], [1, 1, 0], [0.9, 0.8, 0.6]).scores["model"][2] == 0.6


def test_only_the_model_that_was_asked_about_is_converted():
    scores = {"judge": [0.7, 0.9, 0.8], "forest": [0.7, 0.1, 0.8]}
    given = {"truth": [1, 0, 1], "pred": dict.fromkeys(scores, (1, 0, 1)), "score": scores}
    with pytest.raises(ValueError, match="scores of 'judge' may"):
        read(**given)
    found = read(**given, confidence=True).scores
    assert found["judge"].tolist() == found["forest"].tolist() == scores["forest"]


def test_a_confidence_says_nothing_of_one_class_among_three():
    found = read(PETS, PETS, [0.5, 0.9, 0.4], positive="dog", confidence=True)
    assert not found.scores
    assert "left out" in found.notes[0]


def groups(values):
    rows = "".join(f"{at % 2},1,{value}\n" for at, value in enumerate(values))
    names = read("actual,predicted,g\n" + rows, group="g").groups.names
    assert read(np.arange(len(values)) % 2, [1] * len(values), group=values).groups.names == names
    return names


def test_long_codes_are_names_and_large_measurements_keep_their_digits():
    codes = list(range(1_000_101, 1_000_131))
    assert groups(codes * 3) == list(map(str, codes))
    assert groups(codes)[0] == "1000101 to 1000108"
    assert len(groups(list(range(20_000, 50_000, 1000)) * 3)) == 4


def test_groups_and_clusters_are_spelt_as_loosely_as_labels():
    assert groups(["north", "north.", "North", "north", "St. Ives"]) == ["St. Ives", "north"]
    found = read([1, 0, 1], [1, 1, 0], cluster=["P1", "p2", "p1"])
    assert found.cluster.tolist() == [0, 1, 0]
    assert found.notes == ["“P1” was read as “p1”."]


@pytest.mark.parametrize("gap", ["", "\n"])
def test_true_and_false_are_scores_whichever_way_the_file_is_read(gap):
    assert read(f"actual,score\n1,True\n{gap}0,FALSE\n").scores["model"].tolist() == [1, 0]
    with pytest.raises(ValueError, match="'True' is not a score"):
        read(f"actual,score\n1,True\n{gap}0,0.5\n")


@pytest.mark.parametrize(
    "cells",
    [
        ['{"a b",c}', "{c}", "{}"],
        ['c("a b", "c")', "c", "character(0)"],
        ["('a b', 'c')", "('c',)", "()"],
    ],
)
def test_lists_of_tags_from_postgres_r_and_tuples(cells):
    found = read(cells, cells, tags=",")
    assert (found.classes, found.truth.tolist()) == (["a b", "c"], [[1, 1], [0, 1], [0, 0]])


def test_a_column_of_predictions_with_nothing_in_it_is_refused():
    with pytest.raises(ValueError, match="blank cell is all that it holds"):
        read("actual,predicted\na,\nb,\n")
