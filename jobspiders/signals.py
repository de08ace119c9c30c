"""The project's own Scrapy signals."""

board_finished = object()
"""Sent with `verdict` and `tracked` (whether the store keeps it) once a board's last posting has left the pipelines."""

feeds_written = object()
"""Sent once every feed is whole and on disk, with the ids of the changes that none could hold as `unheld`."""

run_failed = object()
"""Sent with `cause` for a failure that is no board's own, such as a store or a feed that cannot be written."""
