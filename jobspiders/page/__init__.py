"""HTML to a Posting. `reading.read_page` is the way in; nothing is imported here, as every spider loads this."""
