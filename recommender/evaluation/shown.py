"""What a set of lists adds up to, whether participants were shown them or an evaluation drew them up."""

from collections.abc import Iterable, Sequence

import numpy as np
from scipy import sparse

from recommender.attributes import Attributes
from recommender.evaluation.coverage import catalogue_coverage, entropy
from recommender.evaluation.diversity import intra_list_similarity
from recommender.evaluation.results import Shown
from recommender.model import Model


def what_was_shown(model: Model, lists: Iterable[Sequence[str]]) -> Shown:
    """`lists` holds the ids of each participant's recommended items."""
    numbered = ([model.item_numbers[item] for item in items] for items in lists)
    return describe_lists(numbered, model.facts.attributes)


def describe_lists(lists: Iterable[Sequence[int]], attributes: Attributes) -> Shown:
    """An item counts once in a list, and an empty list does not count."""
    distinct = [set(items) for items in lists if items]
    items = np.array([item for listed in distinct for item in listed], dtype=np.intp)
    starts = np.cumsum([0, *map(len, distinct)])
    catalogue = attributes.vectors.shape[0]
    matrix = sparse.csr_array((np.ones(len(items)), items, starts), shape=(len(distinct), catalogue))
    times_listed = np.bincount(items, minlength=catalogue)
    similarity = intra_list_similarity(matrix, attributes)
    undefined = {} if distinct else {"entropy": "there are no lists"}
    if similarity is None:
        reason = "no list has two items" if attributes.weights else "the items have no attributes to compare"
        undefined |= dict.fromkeys(["intra_list_diversity", "intra_list_similarity"], reason)
    return Shown(
        lists=len(distinct),
        items=int(np.count_nonzero(times_listed)),
        catalogue=catalogue,
        catalogue_coverage=catalogue_coverage(times_listed),
        entropy=entropy(times_listed),
        most_entropy=float(np.log2(max(min(catalogue, len(items)), 1))),
        intra_list_diversity=None if similarity is None else 1 - similarity,
        intra_list_similarity=similarity,
        undefined=undefined,
    )
