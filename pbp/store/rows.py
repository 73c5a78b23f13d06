"""Keeps records of one type in one table. All times are in UTC."""

import sqlite3
import types
from collections.abc import Callable
from contextlib import suppress
from datetime import UTC, datetime
from enum import StrEnum
from functools import cache
from typing import Any, Generic, TypeVar, get_args, get_origin

import msgspec


class Record(msgspec.Struct, kw_only=True):
    id: int = 0


R = TypeVar("R", bound=Record)
_AS_THEY_ARE = frozenset({types.NoneType, str, int, bool, float, bytes})


class Rows(Generic[R]):
    """Each table has a subclass with its named queries, so that no SQL stands outside this package."""

    def __init__(self, connection: Callable[[], sqlite3.Connection], table: str, shape: type[R]) -> None:
        self._connection, self._table, self._shape = connection, table, shape
        self._columns = columns = shape.__struct_fields__
        self._readers = _readers(shape)
        self._select = f"SELECT {', '.join(columns)} FROM {table} WHERE "
        self._insert = f"INSERT INTO {table} ({', '.join(columns)}) VALUES (NULL{', ?' * len(columns[1:])})"

    def add(self, record: R) -> R:
        record.id = self._run(self._insert, *msgspec.structs.astuple(record)[1:]).lastrowid
        return record

    def update(self, record: R, **changes: object) -> None:
        """Changes the record and its row, and no other column."""
        for name, value in changes.items():
            setattr(record, name, value)
        self._update("id = ?", record.id, **changes)

    def delete(self, record: R) -> None:
        self._delete("id = ?", record.id)

    def get(self, number: int | None) -> R:
        (record,) = self._where("id = ?", number)
        return record

    def find(self, number: int) -> R | None:
        return self._first("id = ?", number)

    def all(self) -> list[R]:
        return self._where("1 ORDER BY id")

    def count(self) -> int:
        return self._count("1")

    def last_id(self) -> int:
        return max(self._column("id", "1 ORDER BY id DESC LIMIT 1"), default=0)

    def _update(self, where: str, /, *values: object, **changes: object) -> int:
        """Returns how many rows matched, so that it can claim work."""
        sql = f"UPDATE {self._table} SET {' = ?, '.join(changes)} = ? WHERE {where}"
        return int(self._run(sql, *changes.values(), *values).rowcount)

    def _delete(self, where: str, *values: object) -> None:
        self._run(f"DELETE FROM {self._table} WHERE {where}", *values)

    def _where(self, where: str, *values: object) -> list[R]:
        return [self._record(row) for row in self._run(self._select + where, *values)]

    def _readable(self, where: str, *values: object) -> list[R]:
        """For rows of many games: a damaged one is left out, and is met when its own game is tended."""
        records = []
        for row in self._run(self._select + where, *values):
            with suppress(ValueError, KeyError, TypeError, msgspec.DecodeError):
                records.append(self._record(row))
        return records

    def _first(self, where: str, *values: object) -> R | None:
        row = self._run(f"{self._select}{where} LIMIT 1", *values).fetchone()
        return self._record(row) if row else None

    def _column(self, name: str, where: str, *values: object) -> list[Any]:
        """As SQLite has them."""
        return [value for (value,) in self._run(f"SELECT {name} FROM {self._table} WHERE {where}", *values)]

    def _exists(self, where: str, *values: object) -> bool:
        return bool(self._column("1", f"{where} LIMIT 1", *values))

    def _count(self, where: str, *values: object) -> int:
        return int(self._run(f"SELECT count(*) FROM {self._table} WHERE {where}", *values).fetchone()[0])

    def _run(self, sql: str, *values: object) -> Any:
        return self._connection().execute(sql, [v if type(v) in _AS_THEY_ARE else _stored(v) for v in values])

    def _record(self, row: tuple[Any, ...]) -> R:
        fields = dict(zip(self._columns, row, strict=True))
        for name, read in self._readers:
            if (stored := fields[name]) is not None:
                fields[name] = read(stored)
        return self._shape(**fields)


def _stored(value: object) -> object:
    if isinstance(value, str):
        return str(value)
    if isinstance(value, datetime):
        # One width and one zone, so that SQL compares times as text.
        return value.astimezone(UTC).isoformat(timespec="microseconds")
    return msgspec.json.encode(value).decode()


@cache
def _readers(shape: type[Record]) -> list[tuple[str, Callable[[Any], Any]]]:
    """How to read each column that SQLite doesn't hand back as its field's type."""
    readers: list[tuple[str, Callable[[Any], Any]]] = []
    for field in msgspec.structs.fields(shape):
        kind = field.type
        if get_origin(kind) is types.UnionType and get_args(kind)[1:] == (types.NoneType,):
            kind = get_args(kind)[0]
        if kind is datetime:
            readers.append((field.name, datetime.fromisoformat))
        elif kind is bool:
            readers.append((field.name, kind))
        elif type(kind) is type(StrEnum):
            readers.append((field.name, {member.value: member for member in kind}.__getitem__))
        elif kind not in (str, int, float, bytes):
            readers.append((field.name, msgspec.json.Decoder(kind).decode))
    return readers
