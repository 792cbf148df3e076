"""Fitted recommenders. Each is fitted once, and processes share it through a file."""

import hashlib
import pickle
from dataclasses import asdict
from functools import cache, lru_cache
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from filelock import FileLock

import recommender
from questionnaire.home import HOME
from questionnaire.study.protocol.schema import Protocol

if TYPE_CHECKING:
    from recommender.planning import Model

MODELS = HOME / "models"


@cache
def code_version() -> str:
    """A pickle is only good for the code that wrote it."""
    sources = [path.read_bytes() for path in sorted(Path(recommender.__file__).parent.rglob("*.py"))]
    libraries = [version(name).encode() for name in ("numpy", "pandas", "scipy")]
    return hashlib.sha256(b"".join(sources + libraries)).hexdigest()[:12]


def model_file(protocol: Protocol) -> Path:
    inputs = msgspec.json.encode(
        [protocol.dataset_sha256, protocol.condition_names(), asdict(protocol.recommender)]
    )
    return MODELS / f"{code_version()}-{hashlib.sha256(inputs).hexdigest()[:32]}.pickle"


def is_fitted(protocol: Protocol) -> bool:
    return model_file(protocol).exists()


def model_for(protocol: Protocol) -> "Model":
    path = model_file(protocol)
    if not path.exists():
        MODELS.mkdir(exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write_model(protocol, path)
    return load_model(path)


def write_model(protocol: Protocol, path: Path) -> None:
    from questionnaire.study.datasets import load_dataset
    from recommender.planning import fit

    model = fit(load_dataset(protocol.dataset_sha256), protocol.condition_names(), protocol.recommender)
    draft = path.with_suffix(".new")
    with draft.open("wb") as file:
        pickle.dump(model, file)
    draft.replace(path)


@lru_cache(maxsize=8)
def load_model(path: Path) -> "Model":
    with path.open("rb") as file:
        model: Model = pickle.load(file)
    return model


def discard_outdated_models() -> None:
    for path in MODELS.glob("*"):
        if not path.name.startswith(code_version()):
            path.unlink(missing_ok=True)
