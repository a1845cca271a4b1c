import gzip
import io
import json
import pickle
import random
import unicodedata

import numpy as np
import openpyxl
import pandas as pd
import pytest
from arro3.core import Array, DataType, Table, list_array
from arro3.io import write_parquet

from fourfold._files import delimited, opening, sheets
from fourfold._files.sheets import find_column, read_sheet
from fourfold._files.wording import with_flags

ROWS = [["00123", "Kim, Minji"], ["7", "NA"]]


def sheet(text, *required, **options):
    return read_sheet(io.BytesIO(text.encode()), required, **options)


def workbook(**pages):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in pages.items():
        page = book.create_sheet(name)
        for row in rows:
            page.append(row)
    book.save(file := io.BytesIO())
    return file


@pytest.mark.parametrize("required", [(), ("id",), ("id", "name")])
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('id,name\n00123,"Kim, Minji"\n7,NA', [2, 3]),
        ('\ufeff"id","name"\r\n00123,"Kim, Minji"\r\n7,NA\r\n', [2, 3]),
        ("id;name\r00123;Kim, Minji\r7;NA\r", [2, 3]),
        ("sep=;\nid;name\n00123;Kim, Minji\n7;NA\n", [3, 4]),
        ("id\tname\n00123\tKim, Minji\n7\tNA\n", [2, 3]),
        ("Class list\n\nid|name\n00123|Kim, Minji\n\n | \n7|NA\n", [4, 7]),
        ('Class list,,\n,,\nid,name,\n00123,"Kim, Minji",\n7,NA,\n', [4, 5]),
        (' id , name\n 00123\xa0, "Kim, Minji" \n7 ,NA,,\n', [2, 3]),
        ("id;name\n00123;Kim, Minji\nid;name\n7;NA\n", [2, 4]),
        ('\ufeff"id";name\n00123;Kim, Minji\n\ufeff"id";name\n7;NA\n', [2, 4]),
        ("Class list, spring\nid;name\n00123;Kim, Minji\n7;NA\n", [3, 4]),
    ],
)
def test_ways_of_saving_give_the_same_table(text, lines, required):
    found = sheet(text, *required)
    assert list(found.columns) == ["id", "name"]
    assert found.to_numpy().tolist() == ROWS
    assert list(found.index) == lines


def test_a_cell_of_several_lines_keeps_later_line_numbers_right():
    found = sheet('a,b\n"one\ntwo",1\nthree\n')
    assert found.to_dict("index") == {2: {"a": "one\ntwo", "b": "1"}, 4: {"a": "three", "b": ""}}


def test_an_unnamed_column_is_named_by_its_place():
    assert list(sheet(",a,b\n0,x,y\n").columns) == ["column 1", "a", "b"]
    assert list(sheet(",a,b\n0,x,y\n", "column 1", optional=[])["column 1"]) == ["0"]


def test_a_row_that_is_blank_only_in_the_kept_columns_stays():
    found = sheet("id,a,b,c\n1,x,y,z\n2,,,\n", "a", optional=["B", "absent"])
    assert found.to_numpy().tolist() == [["1", "x", "y"], ["2", "", ""]]


def test_hangul_from_macos_equals_hangul_from_windows():
    assert sheet(unicodedata.normalize("NFD", "이름\n양성\n"), "이름")["이름"].tolist() == ["양성"]


def test_find_column():
    found = sheet("Student ID,Score,score\n1,2,3\n")
    assert find_column(found, "student_id") == "Student ID"
    assert find_column(found, "score") == "score"
    assert find_column(found, "name") is None
    with pytest.raises(ValueError, match="2 columns"):
        find_column(found, "SCORE")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "empty"),
        ("Title\nx;y\n1;2\n", "no column 'a'.*line 2.*'x', 'y'"),
        ("a,b\nx,1\ny,0,5\n", "Line 3 has 3 cells"),
        ("a,b\ny,0,5,\n", "Line 2 has 3 cells"),
        pytest.param("a,b\n" + "x,1\n" * 200 + "x\0y,1\n", "Line 202 has a NUL", id="NUL"),
        ('a,b\nx,1\n"y,2\nz,3\n', "Line 3 opens a quotation mark"),
        ('a,b\n"x,1\ny,2\n"z,3\n', "Line 2 opens a quotation mark"),
    ],
)
def test_faults_are_named(text, message):
    with pytest.raises(ValueError, match=message):
        sheet(text, "a")


def test_other_encodings_must_be_named():
    file = io.BytesIO("name\n양성\n".encode("cp949"))
    with pytest.raises(ValueError, match="not UTF-8") as error:
        read_sheet(file)
    assert "--encoding cp949 (Korean" in with_flags(str(error.value), ["encoding"])
    assert read_sheet(file, encoding="cp949")["name"].tolist() == ["양성"]


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "utf-8"])
def test_a_byte_order_mark_is_honoured(encoding):
    found = read_sheet(io.BytesIO('\ufeff"id"\t"name"\r\n"7"\t"양성"\r\n'.encode(encoding)))
    assert found.to_dict("index") == {2: {"id": "7", "name": "양성"}}


def test_paths_that_cannot_be_read(tmp_path, monkeypatch):
    with pytest.raises(ValueError, match="no file absent"):
        read_sheet(tmp_path / "absent.csv")
    with pytest.raises(ValueError, match="folder"):
        read_sheet(tmp_path)
    monkeypatch.setattr(opening, "MAX_BYTES", 5)
    with pytest.raises(ValueError, match="the limit is"):
        sheet("a,b\n1,2\n")


def test_a_workbook_reads_like_text():
    table = [[], [None, "Title"], [None, "id", "name"], [None, *ROWS[0]], [], [None, 7, "NA"]]
    found = read_sheet(workbook(notes=[["see the next sheet"]], people=table), ["ID"])
    assert found.to_numpy().tolist() == ROWS
    assert list(found.index) == [4, 6]


def test_two_likely_worksheets_need_a_choice():
    file = workbook(train=[["a", "b"], [1, 2]], test=[["a", "b"], [3, 0.5]])
    with pytest.raises(ValueError, match="'train', 'test'"):
        read_sheet(file, ["a"])
    assert read_sheet(file, worksheet="test").to_numpy().tolist() == [["3", "0.5"]]


def test_workbooks_that_cannot_be_read():
    with pytest.raises(ValueError, match="cannot be read as a workbook"):
        read_sheet(io.BytesIO(workbook(one=[["a"]]).getvalue()[:200]))
    book = openpyxl.Workbook()
    book.active["A1"] = book.active["ZZ100000"] = "x"
    book.save(file := io.BytesIO())
    with pytest.raises(ValueError, match="ZZ100000"):
        read_sheet(file)


@pytest.mark.parametrize("required", [(), ("actual",), ("1",)])
@pytest.mark.parametrize(
    "text",
    [
        "1,0\n0,0\n1,1\n",
        "spam,spam,0.91\nham,ham,0.12\n",
        "spam;spam;91%\nham;ham;12%\n",
        "a.png,cat,dog\nb.png,dog,dog\nc.png,cat,cat\n",
        "Results\n17,cat,cat\n18,dog,cat\n",
        "1,1\n1,1\n1,1\n",
        "spam,1\nham,0.3\nspam,0.8\n",
        "1,1\n0,0.3\n1,0.8\n",
        "a.png,cat\nb.png,dog\nc.png,cat\n",
    ],
)
def test_a_first_row_of_data_is_not_taken_for_a_header(text, required):
    with pytest.raises(ValueError, match=r"no header: line \d looks like a row of data"):
        sheet(text, *required)


@pytest.mark.parametrize(
    "text",
    [
        "actual,0,1\na,0.2,0.8\nb,1,0\n",
        "actual,cat,dog\ncat,0.2,0.8\ndog,,\n",
        "spam,predicted\nspam,ham\nham,ham\n",
        "a,b\nx,y\na,b\nx,x\n",
    ],
)
def test_a_header_may_resemble_the_rows(text):
    assert list(sheet(text)) == text.split()[0].split(",")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (pickle.dumps(pd.DataFrame({"a": [1]})), "This kind of file"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "This kind of file"),
        (b"SQLite format 3\0\x10\0\x01\x01", "Line 1 has a NUL byte"),
        (b"%PDF-1.7\n%\xe2\xe3\xcf\xd3\n", "This kind of file"),
        (b"<!DOCTYPE html>\n<table>", "web page"),
        (b'{\n "cells": []\n}', "Line 1 is not one whole JSON object"),
        (b'[{"a": 1}, {"a": 0}]', "Line 1 is not one whole JSON object"),
        (b'{"a": 1}\n\n{"a": 0', "Line 3 is not one whole JSON object"),
        (b"PAR1\x15\x04\x15", "Parquet file cannot be read: it is cut short"),
        (b"PAR1" + b"\xff" * 20 + b"PAR1", "Parquet file cannot be read"),
        (gzip.compress(b"a,b\n1,2\n")[:-9], "gzip file is damaged"),
    ],
    ids=range(11),
)
def test_a_file_of_the_wrong_kind_is_not_blamed_on_its_encoding(content, message):
    with pytest.raises(ValueError, match=message) as error:
        read_sheet(io.BytesIO(content))
    assert "encoding" not in str(error.value)


def parquet(**columns):
    write_parquet(Table.from_pydict(columns), file := io.BytesIO())
    return file.getvalue()


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("kind", ["csv", "json lines", "parquet"])
def test_every_format_gives_the_same_table(kind, pack):
    rows = [{"id": 7, "label": " 양성", "score": 0.25}, {"id": 8, "label": None, "score": 1}]
    content = {
        "csv": "id,label,score\n7, 양성,0.25\n8,,1\n".encode(),
        "json lines": "\r\n".join(map(json.dumps, rows)).encode("utf-8-sig"),
        "parquet": parquet(
            id=np.array([7, 8]),
            label=Array([" 양성", None], DataType.string()),
            score=np.array([0.25, 1]),
        ),
    }[kind]
    file = io.BytesIO(pack(content))
    assert read_sheet(file).to_numpy().tolist() == [["7", "양성", "0.25"], ["8", "", "1"]]
    found = read_sheet(file, ["Score"], optional=["id"], numbers=["Score"])
    assert found.to_dict("list") == {"id": ["7", "8"], "score": [0.25, 1.0]}
    with pytest.raises(ValueError, match=r"no column 'actual'.*'id', 'label', 'score'"):
        read_sheet(file, ["actual"])


def test_json_lines_may_nest_and_leave_keys_out(monkeypatch):
    monkeypatch.setattr(sheets, "ROWS_AT_ONCE", 2)
    text = '{"tags": ["a", "b"], "p": 0.5}\n\n{"tags": [], "p": 1}\n{"meta": {"site": "north"}}'
    assert sheet(text, numbers=["p"]).to_dict("index") == {
        1: {"tags": ("a", "b"), "p": "0.5", "meta.site": ""},
        3: {"tags": (), "p": "1", "meta.site": ""},
        4: {"tags": "", "p": "", "meta.site": "north"},
    }


def test_parquet_keeps_lists_and_the_width_of_its_floats(monkeypatch):
    monkeypatch.setattr(sheets, "ROWS_AT_ONCE", 1)
    tags = list_array(np.int32([0, 2, 2]), Array(["a", "b"], DataType.string()))
    file = io.BytesIO(parquet(tags=tags, p=np.float32([0.7, 850])))
    found = read_sheet(file, numbers=["p"])
    assert found["tags"].to_dict() == {1: ("a", "b"), 2: ()}
    assert (found["p"].dtype, found.index.name) == (np.float32, "row")
    assert read_sheet(file)["p"][1] == "0.7"


def test_a_gzip_file_is_limited_by_its_unpacked_size(monkeypatch):
    monkeypatch.setattr(opening, "MAX_BYTES", 1000)
    with pytest.raises(ValueError, match="the limit is"):
        read_sheet(io.BytesIO(gzip.compress(b"a,b\n" * 1000)))


def test_numbers_are_read_exactly():
    numbers = np.random.default_rng(0).random(2000) ** 9
    found = sheet("id,p\n" + "".join(f"x,{p:.25f}\n" for p in numbers), numbers=["p"])
    assert found["p"].tolist() == [float(f"{p:.25f}") for p in numbers]


@pytest.mark.parametrize("cell", ["", "#DIV/0!", "nan", "inf", "91%", "0,5", "850"])
def test_a_column_with_a_doubtful_number_stays_text(cell):
    assert sheet(f"id;p\na;1.234\nb;{cell}\n", numbers=["p"])["p"].tolist() == ["1.234", cell]


def test_the_quick_way_and_the_careful_way_agree(monkeypatch):
    odd = ["", " ", ",,", "id,a,p", '"id",a,p', "x", "x,y,1,", '7,"two\nlines",1', '7,a"b,1']
    odd += ['"7", "a,b" ,1', ",y,1", "7,y,", "x,y,1,z", '7,"open,1', '7,"a""b",1e-3', "7,\0,1"]
    odd += ["x,y,1,,z", "x,y,1,z,", "x,y,1,0"]
    chance = random.Random(0)

    def outcome(text, numbers):
        try:
            return sheet(text, "id", numbers=numbers).to_dict("index")
        except ValueError as error:
            return str(error)

    for _ in range(150):
        rows = [chance.choice(odd) if chance.random() < 0.2 else "7,y,0.5" for _ in range(8)]
        text = chance.choice(["\n", "\r\n", "\r"]).join(["id,a,p", *rows])
        numbers = chance.choice([[], ["p"]])
        quick = outcome(text, numbers)
        with monkeypatch.context() as patch:
            patch.setattr(delimited, "plain_table", lambda *_: None)
            assert quick == outcome(text, numbers), text


def test_options_are_respelt_but_not_inside_quoted_text():
    message = (
        "It's 'score=1', “score=”. Use score=, min_recall=0.9 or classes=['1.5', \"a b\"]; n=3."
    )
    assert with_flags(message, ["score", "min_recall", "classes"]) == (
        "It's 'score=1', “score=”. Use --score, --min-recall 0.9 or --classes 1.5 'a b'; n=3."
    )


def test_with_nothing_required_a_usual_name_marks_the_header():
    found = sheet("model,forest\nrun,monday\nactual,p\nx,0.5\n", optional=["actual", "p"])
    assert found.to_dict("index") == {4: {"actual": "x", "p": "0.5"}}


def test_a_parquet_file_without_rows_still_has_its_columns():
    found = read_sheet(io.BytesIO(parquet(p=np.float64([]))), ["p"])
    assert (list(found), len(found)) == (["p"], 0)


@pytest.mark.parametrize(
    ("separator", "quote"), [(" ", '"'), (",", '"'), ("\t", '"'), ("\t", ""), (";", "")]
)
@pytest.mark.parametrize("required", [(), ("actual",)])
def test_r_writes_no_header_above_its_row_names(separator, quote, required):
    text = "'actual',' score'\n'1','not spam',0.25\n'2','spam',1\n".replace("' ", "'")
    found = sheet(text.replace(",", separator).replace("'", quote), *required)
    assert found.to_dict("list") == {
        "column 1": ["1", "2"],
        "actual": ["not spam", "spam"],
        "score": ["0.25", "1"],
    }


def test_decimal_commas_between_commas_are_not_row_names():
    with pytest.raises(ValueError, match="Line 2 has 4 cells"):
        sheet("id,actual,score\n1,spam,0,91\n2,ham,0,12\n", "actual")


def test_a_repeated_header_matters_only_above_other_values():
    assert list(sheet("a,p,p\nx,1,1\ny,7,7\n", "p", numbers=["p"])) == ["a", "p"]
    with pytest.raises(ValueError, match="2 columns are called 'p'"):
        find_column(sheet("a,p,p\nx,1,1\ny,7,8\n"), "p")


def test_objects_inside_lists_have_columns_too():
    text = '{"votes": [{"by": {"id": 7}}, {"label": "b"}]}\n{"votes": []}\n{"votes": null}'
    assert sheet(text).to_dict("list") == {
        "votes.0.by.id": ["7", "", ""],
        "votes.1.label": ["b", "", ""],
    }


def test_blank_cells_are_a_row_only_if_every_column_may_be_blank():
    assert list(sheet("a,b\nx,y\n,\n\n,\n", may_be_blank=["a", "b"]).index) == [2, 3, 5]
    assert list(sheet("id,a,b\n1,x,y\n,,\n", may_be_blank=["a", "b"]).index) == [2]


def test_r_without_quotes():
    assert sheet("actual p\n1 a 0.5\n2 b 1\n")["actual"].tolist() == ["a", "b"]


def test_a_column_keeps_its_text_beside_an_object():
    found = sheet('{"pred": "a"}\n{"pred": {"error": "timeout"}}')
    assert found.to_dict("list") == {"pred": ["a", ""], "pred.error": ["", "timeout"]}


@pytest.mark.parametrize("row", [0, 2**17])
@pytest.mark.parametrize(("text", "cells"), [("x,y,0,5\n", 4), ("x,y,0,,5\n", 5)])
def test_a_cell_too_many_is_seen_where_pandas_starts_a_new_chunk(row, text, cells):
    rows = ["x,y,0.5\n"] * (2**17 + 2)
    rows[row] = text
    with pytest.raises(ValueError, match=f"Line {row + 2} has {cells} cells"):
        sheet("id,a,p\n" + "".join(rows), "a", optional=["p"], numbers=["p"])


@pytest.fixture
def only_the_quick_way(monkeypatch):
    monkeypatch.setattr(sheets, "rows_under", None)


@pytest.mark.usefixtures("only_the_quick_way")
@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ('id,a,"rater\nnotes",p\n1,x,ok,0.5\n2,y,ok,1\n', [3, 4]),
        ("Title\n\nid,a,p\n1,x,0.5,\n2,y,1,\n\n\n", [4, 5]),
        ("id,a,p\r\n1,x,0.5\r\n2,y,1", [2, 3]),
        ("id,a,p\n1,x,0.5\n2,y,1" + "\n" * 2**21, [2, 3]),
    ],
    ids=["wrapped header", "title and trailing commas", "no last break", "many last breaks"],
)
def test_a_plain_file_is_read_the_quick_way(text, lines):
    found = sheet(text, "a", "p", optional=[], numbers=["p"])
    assert (list(found.index), list(found["a"]), list(found["p"])) == (lines, ["x", "y"], [0.5, 1])


@pytest.mark.usefixtures("only_the_quick_way")
@pytest.mark.filterwarnings("error")
def test_a_long_first_column_may_end_in_a_word():
    found = sheet(",a\n" + "1,x\n" * 2**19 + "Total,y\n", "a", optional=[])
    assert found.iloc[-1].to_dict() == {"column 1": "Total", "a": "y"}


@pytest.mark.usefixtures("only_the_quick_way")
def test_a_blank_prediction_does_not_slow_the_reading():
    assert list(sheet("a,b\nx,y\nx,\n")["b"]) == ["y", ""]


@pytest.mark.parametrize("separator", ",\t;")
def test_two_stray_quotation_marks_swallow_no_rows(separator):
    text = 'text,a\n"Great film,x\nfine,y\nso so,x\nthat was that.",y\n'.replace(",", separator)
    with pytest.raises(ValueError, match="Line 2 opens a quotation mark"):
        sheet(text, "a")


def test_prose_may_have_as_many_commas_as_a_row():
    assert sheet('text,a\n"Well, yes\nand no",x\n', "a")["a"].tolist() == ["x"]


def test_a_second_header_in_another_order_is_refused():
    with pytest.raises(ValueError, match="Line 202 is the header again, in another order"):
        sheet("a,b\n" + "x,y\n" * 200 + "b,a\ny,x\n", "a", "b")
