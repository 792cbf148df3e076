import pandas as pd
import pytest

from recommender.attributes import describe_items
from recommender.datasets import DatasetError, from_tables, starter_films
from recommender.settings import Settings
from tests.recommender.data import table

RATINGS = "user,item,rating\nann,1,4\n"


def test_reads_ratings_as_numbers_and_other_columns_as_factors():
    dataset = from_tables(table('mood,user,item,rating\nSad, ann ,007,"3,5"\n,,,\n,bo,007,4\n'), None)

    assert dataset.factors == ("mood",)
    assert dataset.ratings.columns.tolist() == ["user", "item", "rating", "mood"]
    assert dataset.ratings.iloc[0].tolist() == ["ann", "007", 3.5, "Sad"]
    assert dataset.ratings.loc[1, "mood"] is pd.NA
    assert dataset.items.to_dict("records") == [{"item": "007", "title": "Item 007"}]


def test_a_condition_in_several_letter_cases_takes_its_commonest_spelling():
    ratings = table("user,item,rating,mood\na,1,4,SAD\nb,1,4,Sad\nc,1,4,Sad \nd,1,4,sad\ne,1,4,NA\n")

    assert from_tables(ratings, None).ratings["mood"].tolist() == ["Sad", "Sad", "Sad", "Sad", "NA"]


def test_keeps_unrated_items_and_names_untitled_ones():
    dataset = from_tables(table(RATINGS), table("genres,item,title\nA|B,1,Up\n,2,\n"))

    assert dataset.items.to_numpy().tolist() == [["1", "Up", "A|B"], ["2", "Item 2", ""]]


def test_no_break_spaces_stay_in_titles_and_attributes_but_not_in_ids():
    ratings = table("user,item,rating\nann\xa0b,a\xa01,4\n")
    items = table("item,title,synopsis\na 1,\xa0Alien\xa0:  le retour ,Qui\u202f?\tLui.\n")

    dataset = from_tables(ratings, items)

    assert dataset.ratings.iloc[0].tolist() == ["ann b", "a 1", 4]
    assert dataset.items.iloc[0].tolist() == ["a 1", "Alien\xa0: le retour", "Qui\u202f? Lui."]


def test_items_share_a_name_whichever_space_it_has():
    dataset = from_tables(table(RATINGS), table("item,cast\n1,Jean\xa0Reno\n2,Jean Reno\n3,Omar Sy\n"))

    assert describe_items(dataset.items, Settings()).shared(0, 1) == {"cast": ["Jean\xa0Reno"]}


def test_leaves_the_tables_it_is_given_alone():
    ratings, items = table(RATINGS), table("item\n1\n")

    from_tables(ratings, items)

    assert ratings.equals(table(RATINGS))
    assert items.equals(table("item\n1\n"))


def test_a_dataset_survives_being_stored_as_csv():
    awkward = from_tables(
        table('user,item,rating,mood,place\nNA,01,0.30000000000000004,,\nnull,1,"1e-7",None,\n'),
        table('item,title,note\n01,"Say ""no"",\nÉmile",\n1,,nan\n'),
    )
    for dataset in (awkward, starter_films("fr")):
        stored = [table(frame.to_csv(index=False)) for frame in (dataset.ratings, dataset.items)]

        assert from_tables(*stored) == dataset
    assert awkward != starter_films()


@pytest.mark.parametrize("value", ["good", "nan", "inf", "1e999", "1_0", "3,5,1", "٣"])
def test_names_the_row_and_column_of_a_rating_that_is_no_number(value):
    with pytest.raises(DatasetError) as raised:
        from_tables(table(f'{RATINGS}bo,1,"{value}"\n'), None)

    assert str(raised.value) == f"The ratings table, row 3, column “rating”: “{value}” is not a number."


@pytest.mark.parametrize(
    ("ratings", "items", "message"),
    [
        ("user,item\na,1\n", None, "needs a column named “rating”. Its columns are: user, item."),
        ("user,item,rating\n", None, "The ratings table has no rows."),
        (RATINGS + " ,1,3\n,1,2\n", None, "row 3, column “user”: the cell is blank. The column has 1 more"),
        (RATINGS, "item\n2\n", "ratings table, row 2, column “item”: “1” is not in the items table."),
        (RATINGS, "item\n1\n2\n1\n", "items table, row 4, column “item”: “1” is listed twice."),
        (RATINGS, "title\nUp\n", "The items table needs a column named “item”."),
    ],
)
def test_says_what_is_wrong_with_a_table(ratings, items, message):
    with pytest.raises(DatasetError, match=message):
        from_tables(table(ratings), items and table(items))


def test_refuses_a_repeated_column():
    ratings = pd.DataFrame([["a", "1", "4", "5"]], columns=["user", "item", "rating", "rating"])

    with pytest.raises(DatasetError, match="two columns named “rating”"):
        from_tables(ratings, None)


def test_refuses_text_that_a_database_cannot_store():
    items = pd.DataFrame({"item": ["1"], "title": ["U\0p"]}, index=[2])

    with pytest.raises(DatasetError, match="row 2, column “title”: “Up” holds a NUL character"):
        from_tables(table(RATINGS), items)
