"""The output formats, as Scrapy item exporters. Every crawl imports them all, so heavy imports wait for use."""
