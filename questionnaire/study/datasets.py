"""Data sets: into the database and out of it. Importing this module loads pandas."""

import hashlib
import io
from collections import defaultdict
from collections.abc import Mapping
from itertools import count
from pathlib import Path

import msgspec
import pandas as pd
from django.contrib.auth.models import User
from django.db import transaction

from questionnaire.models import Dataset, ItemImage
from questionnaire.study.importing import Reading, read_like
from questionnaire.study.summaries import FactorCounts, Origin, Summary, decode_summary
from recommender import datasets
from recommender.datasets.context import MOST_FACTORS
from recommender.datasets.tables import RATING_COLUMNS
from recommender.planning import supported_styles
from recommender.scale import scale_of

SAMPLE_ITEMS = 6
LONGEST_SAMPLE_CELL = 160


def store_dataset(
    name: str,
    dataset: datasets.Dataset,
    credit: str = "",
    noun: str = "item",
    *,
    owner: User | None = None,
    origin: Origin | None = None,
    images: Mapping[str, bytes] | None = None,
) -> Dataset:
    """Store it under `name`. Storing the same data again is harmless; other data is refused."""
    tables = {
        "ratings_csv": dataset.ratings.to_csv(index=False, lineterminator="\r\n"),
        "items_csv": dataset.items.to_csv(index=False, lineterminator="\r\n"),
    }
    digest = hashlib.sha256("".join(tables.values()).encode()).hexdigest()
    summary = summarise(dataset, origin or Origin())
    fields = {
        "owner": owner,
        "factors": [[factor.name, sorted(dict(factor.conditions))] for factor in summary.factors],
        "summary": msgspec.json.encode(summary).decode(),
        "digest": digest,
    }
    with transaction.atomic():
        stored, created = Dataset.objects.defer(*tables).get_or_create(name=name, defaults=fields | tables)
        if (stored.digest, stored.owner) != (digest, owner):
            raise datasets.DatasetError(
                f"Another data set is already named {name}. A data set never changes, so choose a new name."
            )
        if created:
            rows = (
                ItemImage(dataset=stored, key=key, content=image) for key, image in (images or {}).items()
            )
            ItemImage.objects.bulk_create(rows, batch_size=200)
        # Until a study shows them, importing again can correct the words.
        Dataset.objects.filter(pk=stored.pk, study=None).update(credit=credit, noun=noun)
    stored.refresh_from_db(fields=["credit", "noun"])
    return stored


def store_reading(name: str, reading: Reading, noun: str, credit: str, owner: User | None = None) -> Dataset:
    """A blank `noun` or `credit` is the one that goes with the files' layout."""
    words = credit or reading.credit, " ".join(noun.split()) or reading.noun
    return store_dataset(
        name, reading.dataset, *words, owner=owner, origin=reading.origin, images=reading.images
    )


def load_dataset(digest: str) -> datasets.Dataset:
    """The tables were validated on their way in, so they are only parsed."""
    tables = Dataset.objects.filter(digest=digest).values_list("ratings_csv", "items_csv")[0]
    ratings = pd.read_csv(
        io.BytesIO(tables[0].encode()),
        dtype=defaultdict(lambda: "string", user="str", item="str", rating="str"),
        keep_default_na=False,
        na_values=[""],
    ).astype({"rating": float})  # The parser's own floats can be off in the last digit.
    items = pd.read_csv(io.StringIO(tables[1]), dtype=str, na_filter=False)
    return datasets.Dataset(ratings, items, tuple(ratings.columns.drop(RATING_COLUMNS)))


def read_test_file(path: Path, stored: Dataset) -> datasets.Dataset:
    """Ratings read with the columns and factors that `stored` was imported with."""
    return read_like(path, dict(stored.factors), decode_summary(stored.summary).origin.choices)


def summarise(dataset: datasets.Dataset, origin: Origin) -> Summary:
    ratings = dataset.ratings
    by_popularity = ratings["item"].value_counts()
    sample = dataset.items.set_index("item").loc[by_popularity.index[:SAMPLE_ITEMS]]
    return Summary(
        ratings=len(ratings),
        users=ratings["user"].nunique(),
        items=len(by_popularity),
        unrated_items=len(dataset.items) - len(by_popularity),
        repeats=int(ratings.duplicated(["user", "item"]).sum()),
        lowest=float(ratings["rating"].min()),
        highest=float(ratings["rating"].max()),
        factors=[_counts(ratings[factor]) for factor in dataset.factors],
        attributes=sample.columns.drop("title").tolist(),
        sample=[
            {str(name): shortened(cell.replace("|", ", ")) for name, cell in item.items()}
            for item in sample.to_dict("records")
        ],
        styles=list(supported_styles(dataset).items()),
        origin=origin,
    )


def _counts(conditions: "pd.Series[str]") -> FactorCounts:
    counts = [(str(condition), int(size)) for condition, size in conditions.value_counts().items()]
    return FactorCounts(str(conditions.name), counts, unknown=int(conditions.isna().sum()))


def shortened(cell: str) -> str:
    return cell if len(cell) <= LONGEST_SAMPLE_CELL else f"{cell[:LONGEST_SAMPLE_CELL].rstrip()}…"


def copy_with_ratings(
    source: Dataset, name: str, ratings: list[dict[str, str | int]], owner: User | None
) -> Dataset:
    """A copy of `source` with participants' ratings, each from 1 to 5 and with its situation."""
    if not ratings:
        raise datasets.DatasetError("There are no ratings to add.")
    old = load_dataset(source.digest)
    new = pd.DataFrame(ratings)
    new["rating"] = scale_of(old.ratings["rating"].to_numpy()).from_five(new["rating"].to_numpy(dtype=float))
    # Numbered afresh, because a participant's own id may be the secret in their link.
    taken = set(old.ratings["user"].tolist())
    free = (user for number in count(1) if (user := f"participant-{number}") not in taken)
    new["user"] = new["user"].map(dict(zip(new["user"].unique(), free, strict=False)))

    both = pd.concat([old.ratings, new], ignore_index=True).astype(object).fillna("").astype(str)
    combined = datasets.from_tables(both, old.items)
    if len(combined.factors) > MOST_FACTORS:
        raise datasets.DatasetError(
            f"The copy would have {len(combined.factors)} factors, and a study can use {MOST_FACTORS}."
        )
    origin = Origin(f"A copy of {source.name}, with {len(new):,} ratings from a study.")
    images = {image.key: bytes(image.content) for image in source.images.all()}
    return store_dataset(
        name, combined, source.credit, source.noun, owner=owner, origin=origin, images=images
    )
