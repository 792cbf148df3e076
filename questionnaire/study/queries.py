from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from django.db.models import Model, QuerySet

Row = TypeVar("Row", bound=Model)


def compiled_once(query: Callable[[Any], QuerySet[Row, Any]]) -> Callable[[Any], list[Row]]:
    """For a query of one parameter that runs on every page: writing its SQL takes longer than running it."""

    @cache
    def compiled() -> tuple[type[Row], str]:
        example = query(0)
        sql, (_,) = example.query.sql_with_params()
        return example.model, sql

    def run(parameter: Any) -> list[Row]:
        model, sql = compiled()
        return list(model._default_manager.raw(sql, [parameter]))

    return run
