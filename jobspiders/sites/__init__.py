"""The generic spider's work: one page, or a whole site, on no known platform."""
