"""The project's own Scrapy signals."""

board_finished = object()
"""Sent with `verdict` once a board's last posting has left the pipelines."""
