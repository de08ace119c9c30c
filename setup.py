"""Exists for scrapyd-deploy, which would otherwise write one of its own."""

from setuptools import setup

setup()
