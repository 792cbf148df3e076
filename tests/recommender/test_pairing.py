from collections import Counter

import numpy as np
import pytest
from scipy.stats import chi2_contingency

from benchmarks.recommendations import STYLES, WORDING, draw_history, draw_situations
from recommender.datasets import DatasetError
from recommender.explanations.claims import Claim, Explanation
from recommender.pairing import pair_with_styles
from recommender.planning import recommend
from tests.recommender.data import real_model

ITEMS = np.arange(10)


def claim(items, fallback=None):
    return Claim(np.isin(ITEMS, items), lambda item: Explanation("Try it.", {}), fallback)


def pair(*styles, titles=("Thaw",) * 10, trials=1):
    named = {str(number): claims for number, claims in enumerate(styles)}
    last_resort, rng = claim(ITEMS, "no_reason"), np.random.default_rng(0)
    pairs = pair_with_styles(ITEMS, named, list(named) * trials, last_resort, list(titles), rng)
    return {pair.place: list(pair.explanation.fallbacks) for pair in pairs}


def test_takes_the_best_ranked_items_that_carry_every_style():
    assert pair([claim([0, 2, 3, 4])], [claim([1, 2, 3, 4]), claim(ITEMS, "weak")]) == {2: [], 3: []}


def test_passes_over_an_item_whose_title_is_in_a_sentence():
    assert pair([claim(ITEMS)], titles=["It"] + ["Thaw"] * 9) == {1: []}


def test_relaxed_evidence_is_recorded_on_the_item_that_needed_it():
    style = [claim([3]), claim([2, 4], "weak")]

    assert pair(style, style) == {3: [], 2: ["relaxed_choice", "weak"]}


def test_a_well_ranked_item_on_relaxed_evidence_beats_one_from_the_lower_half():
    assert pair([claim([5]), claim([4], "weak")]) == {4: ["relaxed_choice", "weak"]}
    assert pair([claim([5]), claim([], "weak"), claim([4], "reworded")]) == {5: []}


def test_styles_get_their_own_items_when_too_few_carry_all():
    assert pair([claim([2, 4])], [claim([1, 2])]) == {2: ["paired_by_style"], 1: ["paired_by_style"]}


def test_each_trial_of_a_style_gets_its_own_item():
    assert pair([claim(ITEMS)], [claim(ITEMS[1:])], trials=2) == {1: [], 2: [], 3: [], 4: []}


def test_gives_no_reason_rather_than_a_false_one():
    assert pair([claim([1])], trials=2) == {1: ["paired_by_style"], 0: ["paired_by_style", "no_reason"]}


def test_fails_rather_than_show_an_item_twice():
    with pytest.raises(DatasetError, match="Too few items"):
        pair([claim(ITEMS)], trials=11)


def test_rank_is_independent_of_style():
    model, rng = real_model("starter"), np.random.default_rng(0)
    counts = Counter()
    for _ in range(300):
        history = draw_history(model, "random", rng)
        shown = recommend(model, history, *draw_situations(1, rng), STYLES, WORDING, rng)
        counts.update(enumerate(r.style for r in sorted(shown, key=lambda r: r.rank)))

    table = [[counts[order, style.name] for style in STYLES] for order in range(6)]
    assert chi2_contingency(table).pvalue > 0.001
