"""Turns a job URL or a whole career board into clean, traceable job records."""

__version__ = "0.1.0"
