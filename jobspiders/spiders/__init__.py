"""One module a platform. docs/spiders.md shows how to add one."""
