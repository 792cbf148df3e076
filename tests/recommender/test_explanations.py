import numpy as np
import pytest

from recommender.explanations import STYLES
from recommender.explanations.facts import Case, Wording
from recommender.explanations.text import mentions, one_decimal, percent
from recommender.planning import Rated, fit
from recommender.ranking import as_arrays
from recommender.settings import Settings
from tests.recommender.data import HAPPY, dataset_of, ratings_of


def explain(style, item, ratings=None, items=None, own=None, **settings):
    """The strongest thing that a style can say: its sentence, evidence and fallback, or None."""
    model = fit(dataset_of(ratings or ratings_of(ann={item: 5}), items), {}, Settings(**settings))
    history = [Rated(rated, rating, {}) for rated, rating in (own or {}).items()]
    case = Case(*as_arrays(model, history), HAPPY, Wording("film", "you are happy"))
    for claim in STYLES[style].claims(model.facts, case):
        if claim.holds_for[model.item_numbers[item]]:
            explanation = claim.explain(model.item_numbers[item])
            return explanation.sentence, explanation.evidence, claim.fallback
    return None


def crowd(*values):
    return ratings_of(**{f"u{n}": {"x": value} for n, value in enumerate(values)})


@pytest.mark.parametrize(("value", "text"), [(4.25, "4.3"), (4.35, "4.4"), (4.249, "4.2"), (4, "4.0")])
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
        "People who rated any film you rated give this one 3.5 out of 5 on average.",
        {"raters": 2, "mean": 3.5, "rated_any_of": ["a", "b", "c"]},
        "no_neighbours",
    )
    assert explain("Simu", "y", ratings, own=OWN) is None


CATALOGUE = [
    {"item": "x", "year": 1994, "genres": "Crime|Drama", "runtime": 100, "synopsis": "One."},
    {"item": "same", "year": 1999, "genres": "Crime|Drama", "runtime": 90, "synopsis": "Two."},
    {"item": "close", "year": 1990, "genres": "Drama|War", "runtime": 90, "synopsis": "Three."},
    {"item": "loose", "year": 1950, "genres": "Drama|War", "runtime": 100, "synopsis": "Four."},
    {"item": "far", "year": 1950, "genres": "Comedy", "runtime": 100, "synopsis": "Five."},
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


def test_an_items_similarity_to_itself_is_one():
    model = fit(dataset_of(ratings_of(ann={"x": 5}), CATALOGUE), {}, Settings())

    assert model.facts.attributes.similarity_to(np.arange(5)).diagonal() == pytest.approx([1] * 5)
