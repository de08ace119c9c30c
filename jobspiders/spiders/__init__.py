"""One module a platform. docs/architecture.md shows how to add one."""
