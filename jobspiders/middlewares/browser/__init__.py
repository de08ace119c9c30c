"""Rendering a page in Chromium, with all its traffic sent through Scrapy."""
