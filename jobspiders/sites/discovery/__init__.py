"""Finds the postings of a careers site: what its links, lists and sitemaps say. No Scrapy."""
