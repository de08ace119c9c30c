"""What earlier runs saw: postings, their records, verdicts and model answers."""

from jobspiders.store.database import StoreError, store_url
from jobspiders.store.worker import Store, store_of

__all__ = ["Store", "StoreError", "store_of", "store_url"]
