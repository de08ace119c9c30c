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
        # The code that read the source, since another release may read the same source otherwise.
        "ALTER TABLE postings ADD COLUMN read_by TEXT NOT NULL DEFAULT ''",
        # The id under which a feed of changes last told of it, where that is no longer its own.
        "ALTER TABLE postings ADD COLUMN told_as TEXT",
        # What the source said before its last change, which a stale copy of its list says again.
        "ALTER TABLE postings ADD COLUMN former_digest TEXT",
        # Finished records. One whose entry has no revision is an older release's, and is made anew from its source.
        "ALTER TABLE readings RENAME TO records",
        # What is asked of a record without opening it. `appeared`, `opened` and `shut` are the revisions at which it
        # first came, last opened and last closed. `opening` is what its duplicates share, and is null once it closes.
        """CREATE TABLE entries (
            id TEXT PRIMARY KEY REFERENCES postings (id) ON DELETE CASCADE,
            revision BIGINT,
            appeared BIGINT,
            opened BIGINT,
            shut BIGINT,
            fingerprint TEXT,
            opening TEXT,
            duplicate_of TEXT,
            summary TEXT,
            sketch {bytes}
        )""",
        "INSERT INTO entries (id) SELECT id FROM postings",
        "CREATE INDEX entries_by_revision ON entries (revision)",
        "CREATE INDEX originals ON entries (opening, appeared) WHERE duplicate_of IS NULL",
        "CREATE INDEX alike ON entries (opening, SUBSTR(sketch, 1, 4), appeared) WHERE duplicate_of IS NULL",
        "CREATE INDEX duplicates ON entries (duplicate_of) WHERE duplicate_of IS NOT NULL",
        # One row: the last revision given, and the last closing that is no longer kept.
        "CREATE TABLE revisions (latest BIGINT NOT NULL, forgotten BIGINT NOT NULL)",
        "INSERT INTO revisions VALUES (0, 0)",
    ],
]
