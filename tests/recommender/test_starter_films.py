import os
import re
import unicodedata
from pathlib import Path

import pandas as pd
import pytest

FILMS = Path(__file__).parents[2] / "recommender" / "datasets" / "films"

EVALUATIVE = re.compile(
    r"\b(acclaimed|award|beautiful|beloved|best|boring|breathtaking|brilliant|charming|classic|compelling"
    r"|cult|delightful|dull|epic|excellent|exciting|famous|fascinating|funny|great|gripping|heartwarming"
    r"|hilarious|iconic|inspiring|legendary|masterpiece|moving|poignant|popular|powerful|remarkable|silly"
    r"|spectacular|stunning|superb|terrible|thrilling|touching|unforgettable|witty|wonderful|worst)",
    re.IGNORECASE,
)

# Where we differ from the reference on purpose. We name only those credited as the film's director.
OMITTED_DIRECTORS = {
    "A Fish Called Wanda": "John Cleese is uncredited",
    "Finding Nemo": "Lee Unkrich is credited as co-director",
    "Inside Out": "Ronnie del Carmen is credited as co-director",
    "Slumdog Millionaire": "Loveleen Tandan is credited as co-director in India",
    "Snow White and the Seven Dwarfs": "the other five directed sequences under David Hand",
    "Space Jam": "the other two directed the animation",
    "The Island of Dr. Moreau": "Richard Stanley was replaced and is uncredited as director",
    "The Wizard of Oz": "King Vidor is uncredited",
    "Tombstone": "Kevin Jarre was replaced and is uncredited as director",
    "Up": "Bob Peterson is credited as co-director",
}
OTHER_RUNTIMES = {
    "Back to the Future": "the reference's 92 minutes fits no known cut",
    "Bio-Dome": "Wikipedia gives 95 minutes; the reference's 88 is an older figure there",
    "Gandhi": "listed at 188 or 191 minutes; the reference's 181 is the shorter at video speed",
    "Modern Times": "the reference's 99 minutes fits no known cut",
    "The Blues Brothers": "the reference times the extended cut",
}
# The reference picks at most five names by a guess at the billing, and these are not among them.
UNCONFIRMED_CAST = {
    "A Clockwork Orange": "Michael Bates",
    "Annie Hall": "Tony Roberts",
    "Apocalypse Now": "Marlon Brando|Martin Sheen",
    "Arsenic and Old Lace": "Priscilla Lane",
    "Babe": "Christine Cavanaugh",
    "Beauty and the Beast": "Richard White",
    "Blazing Saddles": "Slim Pickens",
    "Bowling for Columbine": "Michael Moore|Charlton Heston|Marilyn Manson",
    "Citizen Kane": "Dorothy Comingore",
    "Duck Soup": "Harpo Marx|Chico Marx",
    "Gandhi": "Candice Bergen",
    "Ghostbusters": "Dan Aykroyd",
    "Her": "Scarlett Johansson",
    "Hoop Dreams": "Emma Gates",
    "Jaws": "Richard Dreyfuss",
    "Juno": "Elliot Page",
    "Mad Max": "Mel Gibson",
    "Mission to Mars": "Gary Sinise",
    "Mortal Kombat": "Christopher Lambert",
    "Night of the Living Dead": "Karl Hardman",
    "One Flew Over the Cuckoo's Nest": "William Redfield",
    "Pulp Fiction": "Uma Thurman",
    "Raiders of the Lost Ark": "Paul Freeman",
    "Saving Private Ryan": "Tom Hanks|Matt Damon",
    "Shaun of the Dead": "Simon Pegg|Nick Frost",
    "Singin' in the Rain": "Gene Kelly",
    "Skyfall": "Javier Bardem",
    "Sleepless in Seattle": "Meg Ryan|Bill Pullman",
    "Snow White and the Seven Dwarfs": "Harry Stockwell",
    "Super Size Me": "Alexandra Jamieson|Daryl Isaacs",
    "The Big Lebowski": "John Goodman",
    "The Exorcist": "Linda Blair",
    "The Nightmare Before Christmas": "Danny Elfman",
    "The Shawshank Redemption": "Morgan Freeman|Bob Gunton",
    "The Sound of Music": "Eleanor Parker",
    "The Usual Suspects": "Kevin Spacey",
    "To Kill a Mockingbird": "Phillip Alford",
    "Young Frankenstein": "Gene Wilder|Peter Boyle",
}


@pytest.fixture(scope="module")
def items():
    return pd.read_csv(FILMS / "items.csv")


@pytest.fixture(scope="module")
def ratings():
    return pd.read_csv(FILMS / "ratings.csv")


@pytest.fixture(scope="module")
def movielens():
    if not (folder := os.environ.get("RECWHY_DATASETS")):
        pytest.skip("RECWHY_DATASETS is not set, so there are no reference facts to check against")
    return Path(folder) / "movielens"


@pytest.fixture(scope="module")
def checked(items, movielens):
    """The films that the reference covers, with its values in the columns ending in _ref."""
    facts = pd.read_csv(movielens / "film-facts.csv")
    return items.merge(facts, left_on="item", right_on="movieId", suffixes=("", "_ref"))


def films_per(column):
    return column.str.split("|").explode().value_counts()


def letters(name):
    """Sources differ in their accents, spacing and punctuation."""
    return re.sub("[^a-z]", "", unicodedata.normalize("NFKD", name).lower())


def missing_from(reference, names):
    known = {letters(name) for name in reference.split("|")}
    return [name for name in names.split("|") if letters(name) not in known]


def test_counts_are_those_in_the_readme(items, ratings):
    assert (len(items), len(ratings), ratings["user"].nunique()) == (331, 25_469, 670)


def test_every_film_has_every_detail(items):
    assert ",".join(items.columns) == "item,title,year,genres,directors,cast,country,runtime,synopsis"
    assert items.notna().all(axis=None)
    assert set(items["cast"].str.split("|").map(set).map(len)) == {3}
    assert items["runtime"].dtype == "int64"
    assert items["runtime"].between(60, 240).all()


@pytest.mark.parametrize("column", ["item", "title", "synopsis"])
def test_no_two_films_share(items, column):
    assert items[column].is_unique


def test_titles_read_as_people_say_them(items):
    assert [title for title in items["title"] if re.search(r", (The|An?)$|\(", title)] == []


def test_every_film_has_ten_ratings_and_nearly_all_have_twenty(items, ratings):
    counts = ratings["item"].value_counts()
    assert set(counts.index) == set(items["item"])
    assert counts.min() >= 10
    assert (counts >= 20).mean() > 0.95


def test_ratings_are_half_stars_without_context(ratings):
    assert list(ratings.columns) == ["user", "item", "rating"]
    assert set(ratings["rating"]) == {halves / 2 for halves in range(1, 11)}


def test_ratings_are_sorted_with_one_for_each_user_and_film(ratings):
    pairs = pd.MultiIndex.from_frame(ratings[["user", "item"]])
    assert pairs.is_unique
    assert pairs.is_monotonic_increasing


def test_disliked_films_are_a_real_share(ratings):
    assert (ratings.groupby("item")["rating"].mean() < 3).mean() > 0.15


def test_films_span_nine_decades(items):
    decades = (items["year"] // 10 * 10).value_counts()
    assert sorted(decades.index) == list(range(1930, 2020, 10))
    assert decades.min() >= 8
    assert decades.max() < len(items) / 3


def test_films_span_the_genres(items):
    genres = films_per(items["genres"])
    assert len(genres) == 18
    assert "IMAX" not in genres
    assert (genres >= 10).sum() >= 16
    assert genres.max() < len(items) / 2


def test_a_quarter_of_films_come_from_outside_the_united_states(items):
    countries = films_per(items["country"])
    assert len(countries) >= 25
    assert countries["United States"] < 0.75 * len(items)
    assert [country for country in countries.index if country.isupper()] == []


def test_synopses_have_exactly_two_sentences(items):
    two_sentences = items["synopsis"].str.fullmatch(r"[A-Z][^.!?]+\. [A-Z][^.!?]+\.")
    assert list(items["title"][~two_sentences]) == []


def test_synopses_take_about_as_long_to_read(items):
    words = items["synopsis"].str.split().str.len()
    assert list(items["title"][~words.between(25, 40)]) == []


def test_synopses_neither_praise_nor_criticise(items):
    assert [text for text in items["synopsis"] if EVALUATIVE.search(text)] == []


def test_ids_name_films_of_the_same_year_in_a_later_movielens_release(items, movielens):
    titles = pd.read_csv(movielens / "movies.csv", index_col="movieId")["title"]
    assert [film.title for film in items.itertuples() if f"({film.year})" not in titles[film.item]] == []


def test_years_agree_with_the_reference(checked):
    assert len(checked) == 245
    assert list(checked["title"][checked["year"] != checked["year_ref"]]) == []


def test_directors_agree_with_the_reference(checked):
    films = list(checked.itertuples())
    unknown = {film.title for film in films if missing_from(film.directors_ref, film.directors)}
    omitted = {film.title for film in films if missing_from(film.directors, film.directors_ref)}
    assert unknown == set()
    assert omitted == set(OMITTED_DIRECTORS)


def test_casts_agree_with_the_reference(checked):
    unconfirmed = {
        film.title: "|".join(names)
        for film in checked.itertuples()
        if (names := missing_from(film.cast_ref, film.cast))
    }
    assert unconfirmed == UNCONFIRMED_CAST


def test_runtimes_agree_with_the_reference(checked):
    ours, theirs = checked["runtime"], checked["runtime_ref"]
    same = (ours - theirs).abs() <= 2
    # European video plays a film's 24 frames a second at 25, and many of the reference's times fit that.
    same_on_video = (ours * 24 / 25 - theirs).abs() <= 1.5
    assert set(checked["title"][~(same | same_on_video)]) == set(OTHER_RUNTIMES)
