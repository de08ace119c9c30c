"""Reads jobs out of the store, for `scrapy export` and `GET /v1/jobs`."""

from jobspiders.catalogue.pages import PARAMETERS, Page, jobs_page
from jobspiders.catalogue.query import BadQuery, Query
from jobspiders.catalogue.snapshot import Snapshot, snapshot

__all__ = ["PARAMETERS", "BadQuery", "Page", "Query", "Snapshot", "jobs_page", "snapshot"]
