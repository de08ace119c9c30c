"""One connection to SQLite or PostgreSQL, brought up to the current format."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

from scrapy.settings import BaseSettings

from jobspiders.store.schema import MIGRATIONS

_SQLITE = "sqlite:///"
_POSTGRESQL = ("postgresql://", "postgres://")
_WAIT_SECONDS = 60
_WRITE_LOCK = 0x6A6F6273  # any number: the key of the PostgreSQL advisory lock that writers take in turn


class StoreError(Exception):
    pass


def store_url(settings: BaseSettings) -> str | None:
    """Where the store is, or None when it is off. Raises ValueError for a setting that names no store."""
    url = str(settings.get("JOBSPIDERS_STORE") or "").strip()
    if not url:
        from platformdirs import user_data_path

        return f"{_SQLITE}{user_data_path('jobspiders') / 'store.db'}"
    if url.lower() == "off":
        return None
    if not url.startswith((_SQLITE, *_POSTGRESQL)) or url == _SQLITE:
        raise ValueError("JOBSPIDERS_STORE must be sqlite:///PATH, postgresql://... or off")
    return url


class Database:
    """Speaks the SQL that both databases share, with `?` for a parameter."""

    def __init__(self, url: str) -> None:
        self._url = url
        self._is_sqlite = url.startswith(_SQLITE)
        self._connection: Any = None
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error, OSError)

    @contextmanager
    def transaction(self, *, write: bool = True) -> Iterator[None]:
        """All or nothing. Writers take turns, and a reader sees the store as it stood at one moment."""
        try:
            if self._connection is None:
                self._open()
            self._begin(write)
            yield
            self.execute("COMMIT")
        except BaseException as error:
            self.close()  # which rolls back, and makes the next transaction reconnect
            if isinstance(error, self._errors):
                raise StoreError(f"the store {self._name()} cannot be used: {self._words_of(error)}") from None
            raise

    def execute(self, sql: str, *parameters: object) -> Any:
        return self._connection.execute(self._spelt(sql), parameters)

    def execute_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        if rows:
            self._connection.cursor().executemany(self._spelt(sql), rows)

    def insert_many(self, sql: str, rows: Sequence[Sequence[object]]) -> None:
        """Fill the `{rows}` of an INSERT. One statement a row would take the GIL from the crawl for each."""
        for start in range(0, len(rows), 100):
            chunk = rows[start : start + 100]
            marks = ",".join([f"({','.join('?' * len(chunk[0]))})"] * len(chunk))
            self.execute(sql.format(rows=marks), *chain.from_iterable(chunk))

    def select_among(self, sql: str, keys: Iterable[str]) -> list[Any]:
        """Run a query that ends in `IN`, for any number of keys."""
        keys = list(keys)
        chunks = [keys[start : start + 500] for start in range(0, len(keys), 500)]
        return [row for chunk in chunks for row in self.execute(f"{sql} ({','.join('?' * len(chunk))})", *chunk)]

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            connection.close()

    def _begin(self, write: bool) -> None:
        if self._is_sqlite:
            self.execute("BEGIN IMMEDIATE" if write else "BEGIN")
        elif write:
            self.execute("BEGIN ISOLATION LEVEL READ COMMITTED")
            # A node that dies in mid-transaction must not hold the write lock for ever.
            self.execute(f"SET LOCAL idle_in_transaction_session_timeout = '{_WAIT_SECONDS // 2}s'")
            self.execute("SELECT pg_advisory_xact_lock(?)", _WRITE_LOCK)
        else:
            self.execute("BEGIN ISOLATION LEVEL REPEATABLE READ")

    def _open(self) -> None:
        if self._is_sqlite:
            self._open_sqlite()
        else:
            self._open_postgresql()
        self._begin(write=True)
        self._migrate()
        self.execute("COMMIT")

    def _open_sqlite(self) -> None:
        from filelock import FileLock

        path = Path(self._url.removeprefix(_SQLITE)).expanduser()
        path.parent.mkdir(parents=True, exist_ok=True)
        self._connection = sqlite3.connect(path, timeout=_WAIT_SECONDS, isolation_level=None)
        if self.execute("PRAGMA journal_mode").fetchone()[0] != "wal":
            # SQLite does not wait its turn for this one change, and two first runs may start together.
            with FileLock(f"{path}.lock", timeout=_WAIT_SECONDS):
                self.execute("PRAGMA journal_mode = WAL")
        self.execute("PRAGMA synchronous = NORMAL")
        self.execute("PRAGMA foreign_keys = ON")

    def _open_postgresql(self) -> None:
        try:
            import psycopg
        except ImportError:
            raise StoreError("a PostgreSQL store needs psycopg: install jobspiders with its `postgres` extra") from None
        self._errors = (psycopg.Error, OSError)
        try:
            psycopg.conninfo.conninfo_to_dict(self._url)
        except psycopg.ProgrammingError:
            # libpq's own message may quote the password.
            raise StoreError("JOBSPIDERS_STORE is not a valid PostgreSQL URL; percent-encode its password") from None
        self._connection = psycopg.connect(self._url, autocommit=True, connect_timeout=10)
        self.execute(f"SET lock_timeout = '{_WAIT_SECONDS}s'")

    def _migrate(self) -> None:
        self.execute("CREATE TABLE IF NOT EXISTS store_format (version INTEGER NOT NULL)")
        version = self.execute("SELECT COALESCE(MAX(version), 0) FROM store_format").fetchone()[0]
        if version > len(MIGRATIONS):
            raise StoreError(
                f"the store {self._name()} has format {version}, and this release reads up to {len(MIGRATIONS)}; "
                "upgrade jobspiders"
            )
        for number, statements in enumerate(MIGRATIONS[version:], start=version + 1):
            for statement in statements:
                self.execute(statement.format(bytes="BLOB" if self._is_sqlite else "BYTEA"))
            self.execute("INSERT INTO store_format VALUES (?)", number)

    def _spelt(self, sql: str) -> str:
        return sql if self._is_sqlite else sql.replace("?", "%s")

    def _name(self) -> str:
        """Never the PostgreSQL URL, which may hold a password."""
        return self._url.removeprefix(_SQLITE) if self._is_sqlite else "in PostgreSQL"

    @staticmethod
    def _words_of(error: BaseException) -> str:
        return str(error).strip().partition("\n")[0]
