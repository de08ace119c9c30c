"""Changes to how Scrapy writes feeds and logs."""
