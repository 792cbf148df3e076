from itertools import cycle
from random import Random

import msgspec
import pytest

from recommender.datasets import DatasetError
from recommender.evaluation.preflight import preflight
from recommender.evaluation.raters import real_rating
from recommender.evaluation.results import Preflight, SituationEffect
from recommender.planning import Wording, fit
from recommender.settings import Settings
from recommender.styles import StyleSpec
from tests.recommender.data import HAPPY, MOODS, SAD, dataset_of, planted, ratings_of

AVERAGE = StyleSpec("Avg")


def check(styles, *, effect=0.0, method="prefiltering", targets=(HAPPY, SAD), asked=(HAPPY, SAD) * 4, **more):
    model = fit(planted(effect), MOODS, Settings(method=method, clusters=2))
    turns = cycle(targets)

    def wording(situation):
        return Wording("this film", f"you are {situation['mood'].lower()}")

    return preflight(
        model, styles, len(asked), wording, lambda: (list(asked), next(turns)), participants=10, **more
    )


def test_a_mood_that_swaps_the_genres_replaces_the_whole_list():
    assert check([AVERAGE, StyleSpec("Per")], effect=1.0).situation == SituationEffect(1, 1, 1)


def test_a_recommender_without_context_changes_nothing():
    assert check([AVERAGE, StyleSpec("Per")], effect=1.0, method="biases").situation == SituationEffect(
        0, 0, 0
    )


def test_a_single_situation_has_no_effect_to_measure():
    assert check([AVERAGE], targets=[HAPPY]).situation is None


def test_fallbacks_are_shares_of_the_trials():
    assert check([AVERAGE], effect=1.0).fallbacks == {}
    # Each draws twice, so in turn two participants are happy and then one is sad. Nobody rated when sad.
    result = check(
        [AVERAGE, AVERAGE], effect=1.0, asked=[HAPPY] * 8, targets=[HAPPY, SAD, HAPPY, SAD, SAD, HAPPY]
    )
    assert (result.fallbacks, result.any_fallback) == ({"few_own_ratings": 0.3}, 0.3)
    assert list(result.styles) == ["Avg"]


def test_a_text_that_gives_the_title_away_does_not_count_as_sayable():
    texts = {f"c{n}": "A comedy." for n in range(20)} | {f"d{n}": f"It is Item d{n}." for n in range(20)}
    styles = check([AVERAGE, StyleSpec("Own", "texts", texts=texts)]).styles
    assert (styles["Avg"].usual, styles["Avg"].at_all) == (1, 1)
    assert styles["Own"].at_all == pytest.approx(0.5, abs=0.08)


def test_examples_preview_a_template_on_different_items():
    template = StyleSpec("Own", "template", template="By {item:directors}, for when {situation}.")
    examples = check([AVERAGE, template]).styles["Own"].examples
    assert len({example.title for example in examples}) == 3
    for example in examples:
        genre, number = example.title[5].upper(), int(example.title[6:])
        assert example.sentence == f"By Director {genre}{number % 5}, for when you are happy."


def test_the_seed_decides_the_result_and_it_can_be_stored():
    result = check([AVERAGE, StyleSpec("Simi")], seed=3)
    stored = msgspec.json.decode(msgspec.json.encode(result), type=Preflight)
    assert (
        stored == check([AVERAGE, StyleSpec("Simi")], seed=3) != check([AVERAGE, StyleSpec("Simi")], seed=4)
    )


def test_a_study_that_could_not_open_is_refused():
    with pytest.raises(DatasetError, match="asks for 41 ratings"):
        check([AVERAGE], asked=[HAPPY] * 41)


@pytest.mark.parametrize(("given", "drawn"), [([0.5, 3.5, 5], {1, 4, 5}), ([1, 6, 10], {1, 3, 5})])
def test_a_real_rating_is_put_on_the_participants_scale(given, drawn):
    ratings = ratings_of(**{f"u{n}": {"rated": value} for n, value in enumerate(given)})
    model = fit(dataset_of(ratings, [{"item": "rated"}, {"item": "new"}]), {}, Settings(method="mean"))
    rng = Random(0)
    assert {real_rating(model, "rated", rng) for _ in range(50)} == drawn
    assert real_rating(model, "new", rng) == 3
