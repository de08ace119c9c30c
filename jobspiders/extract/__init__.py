"""Readers of pages, scripts, rich text and dates. Nothing here imports Scrapy."""
