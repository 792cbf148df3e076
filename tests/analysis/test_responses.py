import numpy as np
import pandas as pd
import pytest

from analysis.responses import MAX_STYLES, ResponseError, by_style, validate
from tests.analysis.response_tables import REFERENCE, reference_table, report_of, rows_of, table_of


def refusal(table):
    with pytest.raises(ResponseError) as caught:
        validate(table)
    return str(caught.value)


def cells(table, measure):
    return by_style(validate(table), measure).fillna(-1).to_dict("index")


@pytest.mark.parametrize(
    ("text", "number"),
    [
        ("4,78", 4.78),
        (" 4.78\u00a0", 4.78),
        (",5", 0.5),
        ("3,657", 3.657),
        ("1E+01", 10),
        ("NA", -1),
        (" ", -1),
    ],
)
def test_numbers_are_read_as_people_type_them(text, number):
    assert cells(rows_of("participant|style|seconds", f"1|A|{text}"), "seconds") == {"1": {"A": number}}


@pytest.mark.parametrize(
    ("column", "text"),
    [
        *(("seconds", text) for text in ("fast", "-1", "inf", "1e999", "1,234.5", "1_0", "4 s", "0:04")),
        *(("trust", text) for text in ("0", "6", "3.5", "-99", "True")),
        *(("rating_detailed", text) for text in ("0", "5.5")),
    ],
)
def test_a_bad_value_is_named_by_row_and_column(column, text):
    table = rows_of(f"participant|style|efficiency|{column}", "1|A|3|3", f"2|A|3|{text}")
    assert refusal(table).startswith(f"Row 3, column {column}: “{text}” is not a ")


@pytest.mark.parametrize("values", [[1, np.inf], [1, -0.5], [None, True], pd.to_timedelta([None, "4s"])])
def test_a_bad_typed_value_is_named_by_its_index(values):
    table = pd.DataFrame({"participant": [1, 2], "style": "A", "seconds": values}, index=["x", "y"])
    assert refusal(table).startswith("Row y, column seconds: ")


def test_names_stay_text():
    table = rows_of("participant|style|trust", "007|None|1", "7|NA|2", " NA | None |3")
    assert cells(table, "trust") == {
        "007": {"NA": -1, "None": 1},
        "7": {"NA": 2, "None": -1},
        "NA": {"NA": -1, "None": 3},
    }


def test_a_style_in_two_letter_cases_is_refused():
    table = rows_of("participant|style|trust", "1|Avg|1", "1|Per|1", "2|avg|2")
    assert refusal(table) == "Row 4, column style: “avg” looks like “Avg” in row 2. Spell each style one way."


def test_ids_in_two_letter_cases_are_pointed_out():
    (note,) = validate(rows_of("participant|style|trust", "p1|A|1", "P1|B|2")).notes
    assert "differ only in letter case" in note


def test_a_row_without_a_participant_is_refused_unless_it_is_empty():
    assert validate(rows_of("participant|style|trust", "1|A|1", "||")).participants == ["1"]
    assert refusal(rows_of("participant|style|trust", "1|A|1", "|A|2")).startswith(
        "Row 3, column participant"
    )


def test_a_style_that_pandas_swallowed_is_explained():
    assert "keep_default_na=False" in refusal(pd.read_csv(REFERENCE / "repeated-trials.csv"))


def test_conflicting_survey_answers_are_refused():
    table = rows_of("participant|style|trust", "1|A|3", "1|B|5", "1|A|", "1|A|2", "1|A|4")
    assert refusal(table).startswith("Row 5, column trust: “2” conflicts with “3” in row 2")


def test_a_survey_answer_counts_once_and_trials_are_averaged():
    table = rows_of("participant|style|trust|seconds", "1|A|3|1", "1|A||", "1|A|3|4")
    assert cells(table, "seconds") == {"1": {"A": 2.5}}
    assert report_of(table).likert == {"trust": {"A": [0, 0, 1, 0, 0]}}


def test_opposite_errors_cancel_in_the_difference_but_not_in_its_size():
    table = rows_of("participant|style|rating_explained|rating_detailed", "1|A|5|3", "1|A|1|3", "1|A|5|")
    assert [cells(table, name)["1"]["A"] for name in ("difference", "absolute_difference")] == [0, 2]


@pytest.mark.parametrize(
    ("header", "message"),
    [
        ("id|style|trust|x", "no column named participant. Its columns are: id, style, trust, x."),
        ("participant|style|rating_explained|x", "no measure"),
        ("participant|style|trust|Trust", "more than one column named trust"),
    ],
)
def test_unusable_columns_are_refused(header, message):
    assert message in refusal(rows_of(header, "1|A|3|3"))


def test_headers_of_a_typed_table_may_have_capitals_and_spaces():
    table = rows_of("Participant|Style|Rating explained|Rating detailed ", "1|A|4|3")
    assert cells(table, "difference") == {"1": {"A": 1}}


def test_a_lone_rating_column_is_pointed_out():
    (note,) = validate(table_of(trust=[[1]], rating_explained=[[2]])).notes
    assert "needs both rating_explained and rating_detailed" in note


def test_a_misspelt_measure_is_pointed_out():
    table = table_of(trust=[[1]], trust2=[[1]], transparancy=[[2]], position=[[1]])
    assert validate(table).notes == [
        "The column transparancy is ignored. If it holds transparency, give it that name."
    ]


def test_too_many_styles_are_refused():
    assert len(validate(table_of(trust=np.ones((1, MAX_STYLES)))).styles) == MAX_STYLES
    assert refusal(table_of(trust=np.ones((1, 21)))).endswith("21 styles, and a report compares at most 20.")


def test_asking_for_an_absent_measure_names_those_there_are():
    with pytest.raises(ResponseError, match=r"no measure seconds\. It has trust\."):
        by_style(validate(table_of(trust=[[1]])), "seconds")


@pytest.mark.parametrize(
    "reshape",
    [
        lambda table: table,
        lambda table: table.sample(frac=1, random_state=1),
        lambda table: table.iloc[:, ::-1].assign(comment="x", explanation=""),
        lambda table: table.convert_dtypes(),
        lambda table: table.astype({"style": "category", "seconds": "float32", "trust": object}),
        lambda table: table.assign(participant=1000 - table["participant"]),
        lambda table: table.reindex(range(-1, len(table))),
        lambda table: table.map(lambda cell: "NA" if pd.isna(cell) else f" {cell} ".replace(".", ",")),
    ],
    ids=["typed", "shuffled", "columns", "nullable", "compact", "new ids", "empty row", "decimal comma"],
)
def test_the_same_answers_give_the_same_report_however_they_arrive(reshape):
    assert report_of(reshape(pd.read_csv(REFERENCE / "dropouts.csv"))) == report_of(
        reference_table("dropouts")
    )


@pytest.mark.parametrize(
    ("column", "value"), [("seconds", "3.658"), ("trust", ""), ("style", "Per"), ("participant", "new")]
)
def test_any_change_to_the_answers_changes_the_hash(column, value):
    table = reference_table("two-styles")[["participant", "style", "seconds", "trust"]]
    changed = table.copy()
    changed.loc[2, column] = value
    assert validate(changed).sha256 != validate(table).sha256


def test_the_hash_is_the_same_on_every_installation():
    assert (
        validate(reference_table("dropouts")).sha256
        == "d0c427317db261dd3699333d236f0305fa55e9b8fcd6310518b196c5e979d85a"
    )


def test_the_callers_table_is_not_changed():
    table = rows_of("Participant|style|seconds", " 1|A|4,5")
    validate(table)
    assert table.equals(rows_of("Participant|style|seconds", " 1|A|4,5"))
