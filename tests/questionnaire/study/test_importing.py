import tempfile
import zipfile
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from questionnaire.study import sources
from questionnaire.study.importing import read_dataset, read_files, read_like
from questionnaire.study.summaries import Choices
from questionnaire.study.tables import TableError
from recommender.datasets import DatasetError
from tests.support.files import write, zip_of

COMPACT = "userid,itemid,rating,Time,Place\n1,a1,5,weekday,home\n1,a1,5,weekend,NA\n2,a2,3,NA,NA\n"
LOOSE = (
    "userid,itemid,rating,Dimension,Condition\n1,a1,5,Time,weekday\n1,a1,5,Place,home\n"
    "1,a1,5,Time,weekend\n2,a2,3,Time,NA\n2,a2,3,place,NA\n"
)
BINARY = (
    "User, Item, Rating, time:na, time:weekday, time:weekend, place:home, place:na\n"
    "1,a1,5,0,1,0,1,0\n1,a1,5,0,0,1,0,1\n2,a2,3,1,0,0,0,1\n"
)
CODED = (
    "userID,itemID,rating,age,time,daytype,season,location,weather,social,endEmo,dominantEmo,mood,physical,"
    "decision,interaction,director,movieYear,genre1,genre2\n"
    "1,9,5,30,4,1,1,3,5,1,1,1,3,2,1,1,77,1999,7,-1\n2,10,2,40,-1,1,1,1,-1,1,1,1,1,1,1,1,-1,2001,7,8\n"
)
OURS = {
    "ratings.csv": "user,item,rating,mood\nann,1,4,Sad\nbo,2,3,\n",
    "items.csv": "item,title\n1,Up\n2,It\n",
}


def rows(frame):
    return frame.astype(object).fillna("").to_numpy().tolist()


def read(folder, ratings, items=None, **choices):
    paths = write(folder, {"r.csv": ratings, "i.csv": items or ""})
    return read_files(paths / "r.csv", items and paths / "i.csv", Choices(**choices))


def save_workbook(path, lines):
    workbook = openpyxl.Workbook()
    for line in lines:
        workbook.active.append(line)
    workbook.save(path)


@pytest.mark.parametrize("text", [COMPACT, LOOSE, BINARY])
def test_carskits_layouts_give_the_same_ratings(tmp_path, text):
    dataset = read(tmp_path, text).dataset

    assert dataset.factors == ("time", "place")
    assert rows(dataset.ratings) == [
        ["1", "a1", 5, "weekday", "home"],
        ["1", "a1", 5, "weekend", ""],
        ["2", "a2", 3, "", ""],
    ]


def test_comodas_codes_become_the_papers_factors_and_coded_attributes(tmp_path):
    reading = read(tmp_path, CODED)

    assert rows(reading.dataset.ratings) == [
        ["1", "9", 5, "Ill", "Negative", "Friend's house", "Cloudy"],
        ["2", "10", 2, "Healthy", "Positive", "Home", ""],
    ]
    assert rows(reading.dataset.items[["year", "genres_codes", "directors_codes"]]) == [
        ["1999", "#7", "#77"],
        ["2001", "#7|#8", ""],
    ]
    assert reading.noun == "film"
    assert dict(reading.origin.left_out)["endEmo"] == "a reaction to the film, unknown when recommending"


def test_other_comoda_factors_can_be_chosen_in_any_letter_case(tmp_path):
    dataset = read(tmp_path, CODED, context=["TIME", "end emo"]).dataset

    assert dataset.factors == ("time", "endemo")
    assert rows(dataset.ratings) == [["1", "9", 5, "Night", "Sad"], ["2", "10", 2, "", "Sad"]]


def test_comodas_folder_gives_titles_with_commas_and_metadata(tmp_path):
    write(tmp_path, {"LDOS-CoMoDa.csv": CODED, "itemsTitles.csv": "10,GO, GO, GO\n9,STAY,,\n11,UNRATED,,\n"})
    save_workbook(tmp_path / "itemsMetadataFields.xlsx", [["Id", "Value"], [1, "Genre1"], [2, "Genre2"]])
    save_workbook(
        tmp_path / "itemsMetadata.xlsx",
        [["ItemId", "FieldId", "Value"], [9, 1, "War"], [9, 2, "Drama"], [10, 1, 0]],
    )

    assert rows(read_dataset(tmp_path).items[["item", "title", "genres"]]) == [
        ["9", "STAY", "War|Drama"],
        ["10", "GO, GO, GO", ""],
    ]


@pytest.mark.parametrize(
    "files",
    [
        {
            "ratings.csv": "userId,movieId,rating,timestamp\n1,7,4.0,99\n",
            "movies.csv": 'movieId,title,genres\n7,"Café, The (1999)",Action|War\n',
            "links.csv": "movieId,imdbId\n7,1\n",
        },
        {"ratings.dat": "1::7::4::99\n", "movies.dat": "7::Café, The (1999)::Action|War\n".encode("cp1252")},
        {"u.data": "1\t7\t4\t99", "u.item": f"7|Café, The (1999)|01-Jan-1999||x|0|1{'|0' * 15}|1|0\n"},
    ],
)
def test_every_form_of_movielens_gives_the_same_data(tmp_path, files):
    reading = read_files(write(tmp_path, files), None, Choices())

    assert rows(reading.dataset.ratings) == [["1", "7", 4]]
    assert rows(reading.dataset.items) == [["7", "The Café", "1999", "Action|War"]]
    assert (reading.noun, reading.origin.left_out) == ("film", [("timestamp", "dates or times")])


def test_a_zip_reads_as_its_folder_does(tmp_path):
    wrapped = {f"set/{name}": text for name, text in OURS.items()} | {"__MACOSX/set/._ratings.csv": "x"}

    assert read_dataset(zip_of(tmp_path / "a.zip", wrapped)) == read_dataset(write(tmp_path / "b", OURS))


def test_a_folders_unread_table_is_named(tmp_path):
    folder = write(tmp_path, {"ratings.csv": OURS["ratings.csv"], "dishes.csv": OURS["items.csv"]})

    assert [what for what, _ in read_files(folder, None, Choices()).origin.left_out] == ["dishes.csv"]


def test_a_workbook_with_its_own_headers_is_read_by_naming_them(tmp_path):
    path = tmp_path / "visits.xlsx"
    save_workbook(
        path, [["Visits"], ["Guest", "Place", "Marks", "Météo (été)", "Rating"], ["Al", "Rio", -3, 2, "G"]]
    )

    reading = read_files(path, None, Choices("guest", "place", "marks", ["Météo (été)"]))

    assert reading.dataset.ratings.to_dict("records") == [
        {"user": "Al", "item": "Rio", "rating": -3, "meteo_ete": "2"}
    ]
    assert rows(reading.dataset.items) == [["Rio", "Rio"]]


def test_what_is_plainly_not_context_is_left_out_with_its_reason(tmp_path):
    lines = [
        f"u{n},i{n % 4},3,{'ab'[n % 3 > 0]},{n % 5},1/2/2020,s{n},,{'mf'[n % 2]},{'xy'[n % 2]}"
        for n in range(30)
    ]

    reading = read(
        tmp_path, "\n".join(["user,item,rating,Mood,Ease,When,Session,Blank,Gender,Cuisine", *lines])
    )

    assert reading.dataset.factors == ("mood",)
    assert dict(reading.origin.left_out) == {
        "Ease": "numbers, such as further ratings. If they are codes of conditions, choose them as context",
        "When": "dates or times",
        "Session": "30 different values, where a factor has at most 20",
        "Blank": "empty",
        "Gender": "about the person, not the situation",
        "Cuisine": "about the item, not the situation",
    }
    assert reading.dataset.items["cuisine"].tolist() == ["x", "y", "x", "y"]


def test_factors_beyond_eight_are_left_out_or_refused_if_chosen(tmp_path):
    text = f"user,item,rating,{','.join('abcdefghi')}\nu,1,3{',x' * 9}\n"

    assert read(tmp_path, text).origin.left_out == [("i", "beyond the 8 factors that a study can use")]
    with pytest.raises(DatasetError, match="at most 8 context factors, not 9"):
        read(tmp_path, text, context=list("abcdefghi"))


def test_items_keep_their_attributes_but_no_addresses_and_unlisted_ones_are_counted(tmp_path):
    items = "ID,Name,Link,Description,Year\n1.0,Up,https://a.example/1,Flies.,2009.0\n3.0,It,,NA,\n"

    reading = read(tmp_path, OURS["ratings.csv"], items)

    assert reading.dataset.items.columns.tolist() == ["item", "title", "synopsis", "year"]
    assert rows(reading.dataset.items) == [
        ["1", "Up", "Flies.", "2009"],
        ["3", "It", "", ""],
        ["2", "Item 2", "", ""],
    ]
    assert reading.origin.unlisted_items == 1
    assert [what for what, _ in reading.origin.left_out] == ["the items' Link"]


def test_a_small_test_file_reads_as_its_training_file_did(tmp_path):
    folder = write(tmp_path, {"t.csv": "Guest,item,rating,Day,Place,Extra\nal,1,3,2,FRIEND’S,x\n"})
    factors = {"day": ["1", "2"], "place": ["Friend's"], "mood": ["Sad"]}

    dataset = read_like(folder / "t.csv", factors, Choices(user="Guest", context=["Day", "Place", "Mood"]))

    assert dataset.factors == ("day", "place", "mood")
    assert rows(dataset.ratings) == [["al", "1", 3, "2", "Friend's", ""]]


@pytest.mark.parametrize(
    ("ratings", "items", "message"),
    [
        (
            "Title\nUserID,Item,Stars\na,1,good\n",
            None,
            "r.csv, row 3, column “Stars”: “good” is not a number.",
        ),
        (
            "user,item,rating\na,#REF!,1\n",
            None,
            "r.csv, row 2, column “item”: “#REF!” is a spreadsheet's error.",
        ),
        ('user,item,rating\na,1,"1,200"\n', None, "“1,200” may be thousands or a decimal."),
        ("user,item,rating\n", None, "r.csv: The table has no rows below its header."),
        ("who,item,rating\na,1,1\n", None, "Name your columns with --user, --item and --rating."),
        (
            CODED.replace("3,5,1", "3,6,1"),
            None,
            "r.csv, row 2, column “weather”: “6” is not a code from 1 to 5",
        ),
        (BINARY.replace("3,1,0,0", "3,1,0,1"), None, "row 4, column “time:weekend”: “1” sets a second time."),
        (BINARY.replace("3,1,0,0", "3,2,0,0"), None, "row 4, column “time:na”: “2” is neither 0 nor 1."),
        (LOOSE.replace("2,a2,3", "2,a2,x"), None, "r.csv, row 5, column “rating”: “x” is not a number."),
        (COMPACT, "ID,title\na1,A\na1,B\n", "i.csv, row 3, column “ID”: “a1” is listed twice."),
        (COMPACT, "item,title\n1,A\n", "None of the rated items, such as “a1”, is in the items table."),
        (COMPACT, f"item,Plot\na1,{'x' * 40_001}\n", "is longer than the limit of 40,000 characters."),
    ],
    ids=range(12),
)
def test_a_fault_is_named_by_file_row_and_column(tmp_path, ratings, items, message):
    with pytest.raises(DatasetError) as raised:
        read(tmp_path, ratings, items)

    assert message in str(raised.value)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        (OURS | {"../outside.csv": "x"}, "points outside it"),
        (OURS | {"padding": "0" * 1001}, "unpacks to more than the limit"),
        (OURS | dict.fromkeys("abc", ""), "more than the limit of 4 files"),
        ({"a.csv": "", "b.csv": ""}, "has both a.csv and b.csv"),
        ({"readme.txt": ""}, "has no table of ratings"),
    ],
)
def test_an_unusable_zip_is_refused(tmp_path, monkeypatch, members, message):
    monkeypatch.setattr(sources, "MOST_UNPACKED_BYTES", 1000)
    monkeypatch.setattr(sources, "MOST_MEMBERS", 4)

    with pytest.raises(DatasetError, match=message):
        read_dataset(zip_of(tmp_path / "a.zip", members))


def test_a_damaged_zip_and_an_absent_file_get_a_message(tmp_path):
    path = zip_of(tmp_path / "a.zip", OURS, zipfile.ZIP_STORED)
    path.write_bytes(path.read_bytes().replace(b"ann", b"amm"))

    with pytest.raises(DatasetError, match=r"a\.zip: The zip or workbook is damaged"):
        read_dataset(path)
    with pytest.raises(DatasetError, match=r"b\.csv: The file cannot be read \(No such file"):
        read_dataset(tmp_path / "b.csv")


HEADERS = [
    "mood",
    "Mood!",
    "天気",
    "1st",
    "time:a",
    "time:b",
    "time",
    "Dimension",
    "Condition",
    "title",
    "Stars",
]
CELLS = ["", "0", "1", "NA", "x", "X.", "user", "Time", "é", "1.0", "?!"]


@settings(deadline=None, derandomize=True, max_examples=120)
@given(st.lists(st.sampled_from(HEADERS), unique=True, max_size=5), st.data())
def test_any_further_columns_give_safe_factors_or_a_message(headers, data):
    cells = st.lists(st.sampled_from(CELLS), min_size=len(headers), max_size=len(headers))
    lines = [["user", "item", "rating", *headers], *(["u", "i", "3", *data.draw(cells)] for _ in range(3))]
    with tempfile.TemporaryDirectory() as folder:
        try:
            dataset = read(Path(folder), "\n".join(map(",".join, lines))).dataset
        except (DatasetError, TableError):
            return

    assert all(name.isidentifier() and name.isascii() and name.islower() for name in dataset.factors)
    assert dataset.ratings.columns.tolist() == ["user", "item", "rating", *dict.fromkeys(dataset.factors)]


def test_comoda_as_handed_out_gives_its_tidy_form(comoda_folder):
    tidy = read_dataset(comoda_folder)

    assert read_dataset(comoda_folder.parent / "official") == tidy
    assert read_dataset(comoda_folder.parent / "LDOS-CoMoDa_with_header.csv").ratings.equals(tidy.ratings)


@pytest.mark.parametrize(
    ("name", "counts", "factors", "noun"),
    [
        ("depaulmovie", [5043, 97, 79], ("time", "location", "companion"), "film"),
        ("itm-rec", [5230, 454, 70], ("class", "semester", "lockdown"), "item"),
        ("movielens", [100_836, 610, 9724], (), "film"),
    ],
)
def test_public_sets_have_their_published_sizes(comoda_folder, name, counts, factors, noun):
    reading = read_files(comoda_folder.parents[1] / name, None, Choices())
    ratings = reading.dataset.ratings

    assert [len(ratings), *ratings[["user", "item"]].nunique()] == counts
    assert (reading.dataset.factors, reading.noun) == (factors, noun)
