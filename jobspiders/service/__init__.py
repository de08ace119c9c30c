"""`scrapy serve`: the paste page and the HTTP API, over one Reader."""
