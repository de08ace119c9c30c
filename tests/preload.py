"""Imported once by the process from which the tests' commands fork, so that none of them pays to load the code."""

import gc
import os
import sys
from importlib import import_module
from importlib.resources import files
from inspect import signature
from pkgutil import walk_packages

from scrapy.settings import Settings, default_settings

import jobspiders
from jobspiders.data import vocabulary

# The settings read the environment as they load, so each command loads its own. tldextract reads this one as it loads.
os.environ["TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS"] = ""
LEFT_OUT = ("jobspiders.settings", "jobspiders.__main__")
# Few commands need these, and they are slow to load.
SELDOM_USED = (
    "jobspiders.llm.client",
    "jobspiders.middlewares.browser.",
    "jobspiders.service",
    "jobspiders.documents.",
)
LIBRARIES = ["scrapy.cmdline", "scrapy.core.downloader.handlers.http11", "scrapy.core.scheduler", "scrapy.robotstxt"]
LIBRARIES += ["scrapy.squeues", "scrapy.statscollectors", "protego", "pycountry"]

components = [
    path
    for name in ("DOWNLOADER_MIDDLEWARES_BASE", "SPIDER_MIDDLEWARES_BASE", "EXTENSIONS_BASE", "FEED_STORAGES_BASE")
    for pair in getattr(default_settings, name).items()
    for path in pair
    if str(path).startswith("scrapy.")
]
stock_commands = walk_packages(import_module("scrapy.commands").__path__, "scrapy.commands.")
own = walk_packages(jobspiders.__path__, "jobspiders.")
for module in [
    *LIBRARIES,
    *(path.rpartition(".")[0] for path in components),
    *(m.name for m in [*stock_commands, *own]),
]:
    if not module.startswith(LEFT_OUT + SELDOM_USED):
        import_module(module)
for file in files("jobspiders.data").iterdir():
    if file.name.endswith(".toml"):
        vocabulary(file.name.removesuffix(".toml"))


def cached_in(prefixes):
    modules = [module for name, module in sys.modules.items() if name.startswith(prefixes)]
    return [each for module in modules for each in vars(module).values() if hasattr(each, "cache_clear")]


# The readers' patterns are compiled here, once. Each command opens the index of places for itself.
for build in cached_in(("jobspiders.fields", "jobspiders.page", "jobspiders.text", "jobspiders.store.fingerprint")):
    if not signature(build).parameters:
        build()
import_module("jobspiders.harvest.routing").platforms(Settings({"SPIDER_MODULES": ["jobspiders.spiders"]}))
for cached in cached_in("jobspiders.fields.places.gazetteer"):
    cached.cache_clear()
gc.freeze()
