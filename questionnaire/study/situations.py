from itertools import cycle, islice
from random import Random

from questionnaire.study.protocol.schema import Protocol, Situation


def covering_situations(protocol: Protocol, rng: Random) -> list[Situation]:
    """A situation for each rating. Each factor's conditions come up equally often, give or take one."""
    columns = {}
    for factor, conditions in protocol.condition_names().items():
        rng.shuffle(conditions)  # decides which ones come up once more
        columns[factor] = list(islice(cycle(conditions), protocol.ratings_asked))
        rng.shuffle(columns[factor])
    return [
        {factor: column[turn] for factor, column in columns.items()} for turn in range(protocol.ratings_asked)
    ]


def random_situation(protocol: Protocol, rng: Random) -> Situation:
    return {factor: rng.choice(conditions) for factor, conditions in protocol.condition_names().items()}
