from itertools import cycle, islice
from random import Random

from questionnaire.study.protocol import Protocol, Situation, condition_names


def covering_situations(protocol: Protocol, rng: Random) -> list[Situation]:
    """A situation for each rating. Each factor's conditions come up equally often, give or take one."""
    columns = {}
    for factor, conditions in condition_names(protocol).items():
        rng.shuffle(conditions)  # decides which ones come up once more
        columns[factor] = list(islice(cycle(conditions), protocol.ratings_asked))
        rng.shuffle(columns[factor])
    return [dict(zip(columns, row, strict=True)) for row in zip(*columns.values(), strict=True)]


def random_situation(protocol: Protocol, rng: Random) -> Situation:
    return {factor: rng.choice(conditions) for factor, conditions in condition_names(protocol).items()}
