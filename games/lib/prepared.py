"""Queries that every visitor causes, with their SQL written by the ORM once and not each time.

Writing a query's SQL costs about twice what running it and making its objects does.

    @prepared
    def _room_with(code: Blank) -> QuerySet[Room]:
        return Room.objects.filter(code=code)

    room = _room_with.first("ACDEFG")

The function is called only once, so whatever varies must be one of its arguments.
"""

from collections.abc import Callable, Iterable
from copy import copy
from functools import cached_property
from inspect import signature
from typing import Any, Generic, TypeVar

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models.expressions import RawSQL

Row = TypeVar("Row")
Blank = Any
"""Stands for a value in a lookup. Fill it with a plain one: an id, not a model, and never None."""


class _Place(int):
    """Which argument goes here, among a query's parameters."""


def each_of(blank: Blank, kind: str = "bigint") -> RawSQL:
    """For `__in`, where the blank will be filled with a list."""
    return RawSQL(f"SELECT unnest(%s::{kind}[])", blank.params)


class prepared(Generic[Row]):
    def __init__(self, write: Callable[..., Iterable[Row]]) -> None:
        self._write = write

    def __call__(self, *values: Any) -> list[Row]:
        queryset, compiler, sql, params = self._written
        filled = [values[each] if isinstance(each, _Place) else each for each in params]
        queryset, compiler = queryset.all(), copy(compiler)
        compiler.connection = connections[DEFAULT_DB_ALIAS]
        compiler.as_sql = lambda: (sql, filled)
        queryset.query.get_compiler = lambda *_, **__: compiler
        return list(queryset)

    def first(self, *values: Any) -> Row | None:
        """It adds no order and no limit."""
        return next(iter(self(*values)), None)

    @cached_property
    def _written(self) -> tuple[Any, Any, str, tuple[Any, ...]]:
        places = range(len(signature(self._write).parameters))
        queryset: Any = self._write(*(RawSQL("%s", [_Place(each)]) for each in places))
        compiler = queryset.query.clone().get_compiler(DEFAULT_DB_ALIAS)
        sql, params = compiler.as_sql()
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        compiler.get_converters = lambda _: converters
        return queryset, compiler, sql, params
