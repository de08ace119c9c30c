"""The commands that replace or add to Scrapy's own."""

import gc

# Python's default of 700 has the collector walk the heap over and over while modules load and lists are parsed.
gc.set_threshold(50_000)
