import numpy as np
import pandas as pd
import pytest

from analysis.columns import ResponseError
from analysis.multicriteria.ratings import read_ratings
from analysis.multicriteria.results import Columns
from tests.analysis.multicriteria.made_up import ratings

TABLE = ratings().rename(columns={"user": "UserID", "item": "hotel_id"})


def with_cell(column, text):
    table = TABLE.astype(str)
    table.loc[5, column] = text
    return table


def test_only_ratings_become_criteria_and_each_other_column_has_its_reason():
    extra = {"term": "Fall", "tag_id": TABLE["sound"], "price": np.arange(400), "wave": 1, "note": ""}
    assert read_ratings(TABLE.assign(**extra, again=TABLE["overall"]), "overall").columns == Columns(
        "overall",
        ["story", "sound"],
        "UserID",
        "hotel_id",
        {
            "term": "it holds text",
            "tag_id": "its name is not that of a rating",
            "price": "it reaches 399, far beyond the other ratings",
            "wave": "it has one value only",
            "note": "half of it or more is blank",
            "again": "it is a copy of the overall rating",
        },
    )


def test_the_overall_rating_on_another_scale_is_no_criterion():
    table = TABLE.assign(
        out_of_ten=2 * TABLE["overall"].astype(float), rank=6 - TABLE["overall"].astype(float)
    )
    table.loc[table.index[0], "out_of_ten"] = np.nan

    assert read_ratings(table, "overall").columns.unused == dict.fromkeys(
        ["out_of_ten", "rank"], "it is a copy of the overall rating"
    )


def test_named_columns_override_what_would_be_told():
    table = TABLE.set_axis(["who", "what", "overall", "story", "age"], axis="columns")
    assert read_ratings(table, "overall", ["age"], "who", "what").columns == Columns(
        "overall", ["age"], "who", "what", {"story": "it is not among the criteria named"}
    )


@pytest.mark.parametrize(
    ("text", "rows", "note"),
    [
        ("NA", 399, "Rows left out for a blank rating: 1 of 400."),
        ("-9", 400, "The column sound jumps from -9 to 1. If one is a code for “missing”, blank it."),
    ],
)
def test_missing_ratings_are_mentioned(text, rows, note):
    read = read_ratings(with_cell("sound", text), "overall")
    assert (len(read.overall), read.notes) == (rows, [note])


@pytest.mark.parametrize(
    ("table", "criteria", "message"),
    [
        (with_cell("story", "good"), [], "Row 5, column story: “good” is not a number"),
        (TABLE, ["story", "overall"], "The column overall is named twice"),
        (pd.concat([TABLE, TABLE.agg(["sum"])]), [], "is the total of the rows above it"),
        (TABLE, ["plot"], "There is no column plot"),
        (TABLE[:19], [], "It takes 20 rows with every rating, and the table has 19"),
        (TABLE[:0], [], "the table has 0"),
        (TABLE.assign(overall=3), [], "The overall rating is always 3"),
        (TABLE.assign(story="a", sound="b"), [], "No column can be a criterion. story is left out"),
        (TABLE.assign(**{f"c{n}": TABLE["sound"] for n in range(19)}), [], "There are 21 criteria"),
    ],
)
def test_a_table_that_cannot_be_used_is_refused_with_its_cause(table, criteria, message):
    with pytest.raises(ResponseError, match=message):
        read_ratings(table, "overall", criteria)
