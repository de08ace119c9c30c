"""Rules for the fields of a record. Nothing here imports Scrapy."""
