import re

import pytest

from recommender.explanations.text import mentions, one_decimal, percent
from recommender.explanations.wording import SENTENCES
from recommender.styles import LANGUAGES
from tests.recommender.data import HAPPY, ratings_of
from tests.recommender.explaining import FRENCH, crowd, explain


@pytest.mark.parametrize(
    ("value", "text"), [(4.25, "4.3"), (4.35, "4.4"), (4.249, "4.2"), (4, "4.0"), (-0.01, "0.0")]
)
def test_halves_round_up(value, text):
    assert one_decimal(value) == text


@pytest.mark.parametrize(
    ("part", "whole", "shown"), [(1, 8, 13), (299, 300, 99), (1, 300, 1), (5, 5, 100), (0, 5, 0)]
)
def test_only_all_is_a_hundred_percent_and_only_none_is_zero(part, whole, shown):
    assert percent(part, whole) == shown


@pytest.mark.parametrize(
    ("title", "found"), [("IT", True), ("Café", True), ("Sun", False), ("It Was", False)]
)
def test_a_title_is_noticed_as_whole_words_in_any_case(title, found):
    assert mentions("You are in a cafe, and it is sunny.", title) is found


def test_someone_who_rated_an_item_twice_counts_once_with_their_mean():
    ratings = crowd(5, 4, 4, 3, 5) + crowd(1)

    assert explain("Avg", "x", ratings) == (
        "This film has an average rating of 3.8 out of 5.",
        {"raters": 5, "mean": 3.8},
        None,
    )
    assert explain("Per", "x", ratings) == (
        "60% of people who rated this film gave it at least 4 out of 5.",
        {"raters": 5, "at_least": 4, "likers": 3, "percent": 60},
        None,
    )


@pytest.mark.parametrize("style", ["Avg", "Per"])
def test_a_figure_from_few_people_is_flagged_and_from_fewer_declined(style):
    assert explain(style, "x", crowd(4, 4, 4, 4))[2] == "few_ratings"
    assert explain(style, "x", crowd(4, 4) * 3) is None


OWN = {"a": 5, "b": 4, "c": 1}
OPPOSITE = {"a": 1, "b": 1, "c": 5}


def test_simu_averages_only_the_closest_people_who_overlap_and_agree():
    ratings = ratings_of(
        near=OWN | {"a": 4, "x": 4},
        fourth=OWN | {"a": 3, "x": 1},
        twin=OWN | {"x": 5},
        other_twin=OWN | {"x": 4.5},
        opposite=OPPOSITE | {"x": 1},
        passer_by={"a": 5, "x": 1},
    )

    assert explain("Simu", "x", ratings, own=OWN, max_neighbours=3) == (
        "People with tastes like yours rate this film 4.5 out of 5 on average.",
        {
            "raters": 3,
            "mean": 4.5,
            "neighbours": ["twin", "other_twin", "near"],
            "smallest_overlap": 3,
            "largest_gap": pytest.approx(1 / 3),
        },
        None,
    )


def test_simu_flags_neighbours_who_overlap_little():
    ratings = ratings_of(ann={"a": 5, "b": 3, "x": 4}, bo={"b": 4, "c": 2, "x": 3})

    assert explain("Simu", "x", ratings, own=OWN)[2] == "loose_neighbours"


def test_simu_claims_no_shared_taste_when_nobody_agrees():
    ratings = ratings_of(ann=OPPOSITE | {"x": 4}, bo=OPPOSITE | {"x": 3, "y": 5}, cy={"x": 1, "y": 5})

    assert explain("Simu", "x", ratings, own=OWN) == (
        "People who rated anything you rated give this film 3.5 out of 5 on average.",
        {"raters": 2, "mean": 3.5, "rated_any_of": ["a", "b", "c"]},
        "no_neighbours",
    )
    assert explain("Simu", "y", ratings, own=OWN) is None


CATALOGUE = [
    {"item": "x", "year": 1994, "genres": "Crime|Drama", "synopsis": "One."},
    {"item": "same", "year": 1999, "genres": "Crime|Drama", "synopsis": "Two."},
    {"item": "close", "year": 1990, "genres": "Drama|War", "synopsis": "Three."},
    {"item": "loose", "year": 1950, "genres": "Drama|War", "synopsis": "Four."},
    {"item": "far", "year": 1950, "genres": "Comedy", "synopsis": "Five."},
]


def test_simi_prefers_a_liked_item_to_a_more_similar_one():
    assert explain("Simi", "x", items=CATALOGUE, own={"same": 2, "close": 4}) == (
        "This film is similar to one you rated earlier.",
        {
            "similar_to": "close",
            "own_rating": 4,
            "similarity": 0.7,
            "shared": {"year": ["1990s"], "genres": ["Drama"]},
        },
        None,
    )


def test_simi_falls_back_in_steps_and_then_declines():
    unliked = explain("Simi", "x", items=CATALOGUE, own={"same": 2, "far": 5})
    loose = explain("Simi", "x", items=CATALOGUE, own={"loose": 5})

    assert unliked[::2] == ("This film is similar to one you rated earlier.", "similar_to_unliked")
    assert loose[::2] == ("This film has something in common with one you rated earlier.", "weak_similarity")
    assert explain("Simi", "x", items=CATALOGUE, own={"far": 5}) is None


@pytest.mark.parametrize(
    ("title", "directors", "own_rating", "sentence"),
    [
        ("Thaw", "Ida Brandt", 3, "This film was directed by Ida Brandt."),
        ("Thaw", "Ida Brandt|Uwe Roth", 3, "This film was co-directed by Ida Brandt."),
        ("Thaw", "Ida Brandt", 4, "This film stars Sam Okoye Jr."),
        ("BRANDT'S WINTER", "Ida Brandt", 3, "This film stars Léa Marchal."),
        ("Being Okoye", "", 5, "This film stars Léa Marchal."),
        ("Thaw", "Noor Haddad", 3, "This film stars Léa Marchal."),
        ("Lea and Sam", "", 5, None),
    ],
)
def test_content_names_one_person_who_gives_no_title_away(title, directors, own_rating, sentence):
    items = [
        {"item": "x", "title": title, "directors": directors, "cast": "Léa Marchal|Sam Okoye Jr."},
        {"item": "seen", "title": "Noor Haddad", "directors": "Sam Okoye Jr.", "cast": ""},
    ]

    said = explain("Content", "x", items=items, own={"seen": own_rating})

    assert (said and said[0]) == sentence


def test_the_context_aware_sentence_states_the_situation():
    assert explain("Context-aware", "x") == (
        "We recommend this film for times when you are happy.",
        {"situation": HAPPY},
        None,
    )


@pytest.mark.parametrize("title", ["Matrix, The (1999)", "The Matrix", "MATRIX (Matrice) (1999)"])
def test_a_title_is_noticed_without_its_article_or_year(title):
    assert mentions("Neo enters a matrix.", title)


def test_the_control_gives_no_reason_and_the_hybrid_gives_two():
    assert explain("None", "x") == ("We recommend this film.", {}, None)
    assert explain("Hybrid", "x", items=[{"item": "x", "Director": "Ida Brandt"}]) == (
        "This film was directed by Ida Brandt. We recommend it for times when you are happy.",
        {"person": "Ida Brandt", "role": "director", "liked_with_person": [], "situation": HAPPY},
        None,
    )


@pytest.mark.parametrize(
    ("values", "average", "share"),
    [
        ([10, 9, 8, 7, 7], "8.2 out of 10", "60% of people who rated this film gave it at least 8 out of 10"),
        (
            [100, 80, 75, 70, 0],
            "65.0 out of 100",
            "60% of people who rated this film gave it at least 75 out",
        ),
        ([1, 1, 1, 1, 0], "0.8 out of 1", "80% of people who rated this film gave it at least 1 out of 1"),
        ([-10, -4, -1, 2, 10], "−0.6 on a scale from −10 to 10", "20% of people who rated this film gave it"),
    ],
)
def test_figures_are_on_the_datas_own_scale(values, average, share):
    assert explain("Avg", "x", crowd(*values))[0] == f"This film has an average rating of {average}."
    assert explain("Per", "x", crowd(*values))[0].startswith(share)


def test_simu_compares_people_on_the_participants_scale():
    twin = {"a": 10, "b": 8, "c": 1}
    ratings = ratings_of(ann=twin | {"x": 9}, bo=twin | {"x": 8}, cy=twin | {"x": 8}, di=OWN | {"x": 1})

    assert explain("Simu", "x", ratings, own=OWN)[::2] == (
        "People with tastes like yours rate this film 8.3 out of 10 on average.",
        None,
    )


FANS_AND_FOES = ratings_of(
    **{f"fan{n}": {"a": 5, "x": 5, "y": 1, "z": 1} for n in range(3)},
    **{f"foe{n}": {"a": 1, "x": 1, "y": 5, "z": 5} for n in range(2)},
    loner={"w": 3},
)


def test_simi_compares_ratings_where_items_have_no_attributes():
    # The cosine is 1, over five people: 5 ÷ (5 + 5).
    assert explain("Simi", "x", FANS_AND_FOES, own={"a": 5}) == (
        "Judging by people's ratings, this film is similar to one you rated earlier.",
        {"similar_to": "a", "own_rating": 5, "similarity": 0.5, "raters_of_both": 5},
        None,
    )
    assert explain("Simi", "y", FANS_AND_FOES, own={"a": 5})[::2] == (
        "Several people have rated both this film and one you rated earlier.",
        "rated_together",
    )
    assert explain("Simi", "w", FANS_AND_FOES, own={"a": 5}) is None


def test_simi_compares_ratings_where_attributes_find_nothing():
    items = [{"item": item, "artist": artist} for item, artist in zip("axyzw", "ABCCC", strict=True)]

    assert explain("Simi", "x", FANS_AND_FOES, items, own={"a": 5})[2] == "similar_by_ratings"


def restaurants(**columns):
    """Restaurants x, y and z, which differ in whichever columns are given."""
    common = {"image": "a.png", "website": "https://a.test", "shop_id": "k", "description": "Cosy."}
    rows = [{"item": "x", "title": "Thai Palace"} | common, {"item": "y", "title": "Y"} | common]
    rows.append({"item": "z", "title": "Z"} | {name: f"{value}2" for name, value in common.items()})
    return [row | {name: cells[n] for name, cells in columns.items()} for n, row in enumerate(rows)]


@pytest.mark.parametrize(
    ("columns", "english", "french"),
    [
        ({"Cuisine": ["Lao", "Lao", "Greek"]}, "'s cuisine is Lao.", " a pour cuisine «~Lao~»."),
        (
            {"tags": ["Calm|Cheap", "Cheap", ""]},
            "'s tags include Cheap.",
            " compte «~Cheap~» parmi ses tags.",
        ),
        ({"price": ["9.5", "9.5", "30"]}, "'s price is 9.5.", " a pour prix «~9,5~»."),
        (
            {
                "parking": ["no", "no", "yes"],
                "cuisine": ["Thai", "Thai", "Lao"],
                "city": ["Metz", "Metz", ""],
            },
            "'s city is Metz.",
            " a pour ville «~Metz~».",
        ),
    ],
)
def test_content_names_another_attribute_where_there_are_no_people(columns, english, french):
    given = {"items": restaurants(**columns), "own": {"y": 5}}

    assert explain("Content", "x", **given)[::2] == (f"This film{english}", None)
    assert explain("Content", "x", **given, wording=FRENCH)[0] == "Cette chanson" + french.replace(
        "~", "\xa0"
    )


def test_content_names_no_link_image_id_or_description():
    assert explain("Content", "x", items=restaurants()) is None


def test_content_records_naming_an_attribute_for_want_of_a_person():
    items = restaurants(directors=["", "Ida Brandt", ""], city=["Metz", "Metz", "Nice"])

    assert explain("Content", "x", items=items)[::2] == ("This film's city is Metz.", "no_person")


@pytest.mark.parametrize(
    ("style", "sentence"),
    [
        ("Avg", "Cette chanson a une note moyenne de 3,4 sur 5."),
        ("Per", "60\xa0% des personnes qui ont noté cette chanson lui ont donné au moins 4 sur 5."),
        ("Content", "Ida Brandt a réalisé cette chanson."),
        ("Context-aware", "Nous vous recommandons cette chanson quand il pleut."),
        ("Hybrid", "Ida Brandt a réalisé cette chanson. C’est notre recommandation quand il pleut."),
        ("None", "Nous vous recommandons cette chanson."),
    ],
)
def test_french_has_its_own_commas_and_spacing(style, sentence):
    items = [{"item": item, "réalisateur": "Ida Brandt"} for item in "axyzw"]

    assert explain(style, "x", FANS_AND_FOES, items, wording=FRENCH)[0] == sentence


def test_every_language_has_every_sentence_with_the_same_blanks():
    def blanks(language):
        return {name: set(re.findall(r"{\w+}", text)) for name, text in SENTENCES[language].items()}

    assert [blanks(language) for language in LANGUAGES] == [blanks("en")] * len(SENTENCES)
