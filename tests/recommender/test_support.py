from dataclasses import replace

import pytest

from benchmarks.recommendations import STYLES
from recommender.datasets import DatasetError
from recommender.planning import check_support, fit, supported_styles
from recommender.settings import Settings
from recommender.styles import BUILT_IN, StyleSpec
from tests.recommender.data import HAPPY, MOODS, dataset_of, planted_model
from tests.recommender.explaining import template


def changed(change):
    dataset = planted_model().dataset
    ratings, items = change(dataset.ratings, dataset.items)
    return replace(dataset, ratings=ratings, items=items)


@pytest.mark.parametrize(
    ("change", "unsupported"),
    [
        (lambda r, i: (r.assign(rating=r["rating"] * 2), i), []),
        (lambda r, i: (r.assign(rating=r["rating"] // 4), i), []),
        (lambda r, i: (r.replace("Sad", "Bored"), i), []),
        (lambda r, i: (r, i.drop(columns="directors")), []),
        (lambda r, i: (r, i[["item", "title"]]), ["Content", "Hybrid"]),
        (lambda r, i: (r[r["user"].isin(["0", "1"])], i), ["Avg", "Per"]),
        (lambda r, i: (r.assign(user=r["user"] + r["item"]), i.assign(genres="")), ["Simu", "Simi"]),
        (lambda r, i: (r[r["item"].isin(i["item"][:19])], i[:19]), list(BUILT_IN)),
    ],
)
def test_the_summary_and_the_check_agree_on_what_data_can_carry(change, unsupported):
    dataset = changed(change)
    model, reasons = fit(dataset, MOODS, Settings(method="mean")), supported_styles(dataset)

    assert list(reasons) == list(BUILT_IN)
    assert [kind for kind, reason in reasons.items() if reason] == unsupported
    for kind in BUILT_IN.keys() - {"template", "texts"}:
        if reasons[kind] is None:
            check_support(model, [StyleSpec(kind)] * 6, 12)
        else:
            with pytest.raises(DatasetError, match=reasons[kind]):
                check_support(model, [StyleSpec(kind)] * 6, 12)


def texts(count, text="Good."):
    return StyleSpec("Ours", "texts", texts={f"c{n}": text.format(n) for n in range(count)})


@pytest.mark.parametrize(
    ("styles", "asked", "message"),
    [
        ([StyleSpec("Context-aware")], 12, "at least one context factor"),
        ([StyleSpec("Hybrid")], 12, "at least one context factor"),
        ([template("When {situation}")], 12, "evidence for every placeholder"),
        ([StyleSpec("Tarot")], 12, "no kind of style “Tarot”"),
        ([StyleSpec("Avg")], 41, "can rate from 1 to 40 items"),
        ([StyleSpec("Avg")] * 27, 12, "needs at least 41 items, and the data set has 40"),
        ([StyleSpec("Avg")] * 61, 12, "1 styles and 61 trials, and may have at most 20 and 60"),
        ([StyleSpec("Avg"), StyleSpec("Avg", "Per")], 12, "Two different styles are named “Avg”"),
        (
            [template("{item:cuisine}")],
            12,
            "The Mine style .* no column “cuisine”.* They have: genres, directors",
        ),
        ([template("{item:item}")], 12, "no column “item”"),
        ([texts(22)], 12, "a text for item “c20”, but the data set has no such id, nor 1 more"),
        ([texts(14)], 12, "The study takes 3 besides those rated, and only 2 are certain"),
        ([texts(20, "Item c{} is good.")], 12, "do not contain the item's title"),
    ],
)
def test_says_why_a_study_without_factors_cannot_be_run(styles, asked, message):
    model = fit(planted_model().dataset, {}, Settings(method="mean"))

    check_support(model, [*STYLES[:2], texts(17)], 12)
    with pytest.raises(DatasetError, match=message):
        check_support(model, styles, asked)


def test_a_single_rating_is_refused_with_a_message_and_no_crash():
    dataset = dataset_of([{"user": "ann", "item": "x", "rating": 5} | HAPPY])

    assert "can rate from 1 to 1 items" in supported_styles(dataset)["Avg"]
    with pytest.raises(DatasetError, match="can rate from 1 to 1 items"):
        check_support(fit(dataset, MOODS, Settings()), STYLES, 12)
