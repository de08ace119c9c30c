"""The store's format. Version N is what the first N migrations build; a released one is never edited."""

# Times are seconds since the epoch. `{bytes}` is the database's binary type.
MIGRATIONS: list[list[str]] = [
    [
        """CREATE TABLE postings (
            id TEXT PRIMARY KEY,
            listed_by TEXT,
            digest TEXT NOT NULL,
            first_seen_at DOUBLE PRECISION NOT NULL,
            last_seen_at DOUBLE PRECISION NOT NULL,
            closed_at DOUBLE PRECISION,
            held INTEGER NOT NULL DEFAULT 0,
            untold TEXT,
            run TEXT NOT NULL
        )""",
        "CREATE INDEX postings_by_list ON postings (listed_by)",
        # Apart from `postings`, whose rows are all rewritten every night.
        """CREATE TABLE sources (
            id TEXT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
            row_digest TEXT,
            detail_read_at DOUBLE PRECISION,
            body {bytes} NOT NULL
        )""",
        """CREATE TABLE verdicts (
            asked TEXT NOT NULL,
            finished_at TEXT NOT NULL,
            verdict TEXT NOT NULL
        )""",
        "CREATE INDEX verdicts_by_board ON verdicts (asked, finished_at)",
        """CREATE TABLE answers (
            key TEXT PRIMARY KEY,
            answer TEXT NOT NULL,
            used_at DOUBLE PRECISION NOT NULL
        )""",
        "CREATE INDEX answers_by_use ON answers (used_at)",
    ],
    [
        """CREATE TABLE readings (
            id TEXT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
            key TEXT NOT NULL,
            body {bytes} NOT NULL
        )""",
    ],
    [
        """CREATE TABLE absences (
            id TEXT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
            asked_at DOUBLE PRECISION NOT NULL,
            unlisted_since DOUBLE PRECISION,
            unclear_in TEXT
        )""",
    ],
]
