"""Markup to text, and the matching of words. No Scrapy."""
