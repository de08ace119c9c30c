"""The callback style, until the last spider has left it."""
