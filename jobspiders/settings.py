"""Scrapy settings. docs/commands.md describes those meant for users."""

import os

from scrapy.settings import default_settings

from jobspiders import __version__

BOT_NAME = "jobspiders"
SPIDER_MODULES = ["jobspiders.spiders"]
COMMANDS_MODULE = "jobspiders.commands"
USER_AGENT = f"jobspiders/{__version__}"
LOG_LEVEL = "INFO"
LOG_FORMATTER = "jobspiders.logs.BriefLogFormatter"

ITEM_PIPELINES = {
    "jobspiders.pipelines.recall.Recall": 50,
    # The rules run first, so that the model is asked only for what they leave empty.
    "jobspiders.pipelines.reading.ReadText": 100,
    "jobspiders.pipelines.employer.ReadEmployer": 110,
    "jobspiders.pipelines.places.ReadPlaces": 120,
    # After the places, which say whose dollar or krona is meant.
    "jobspiders.pipelines.salary.ReadSalary": 130,
    "jobspiders.pipelines.fields.ReadFields": 140,
    # After the fields, which say whether the job is remote.
    "jobspiders.pipelines.places.ReadRemoteArea": 150,
    "jobspiders.pipelines.model.FillGaps": 200,
    # Before the gates, which check claims against the advert and not against the rest of its page.
    "jobspiders.pipelines.page.ReadPointedPage": 250,
    # A placeholder is no claim, so it goes before any gate weighs one.
    "jobspiders.pipelines.placeholders.DropPlaceholders": 300,
    "jobspiders.pipelines.salary.VerifySalary": 400,
    "jobspiders.pipelines.employer.ClassifyEmployer": 500,
    "jobspiders.pipelines.places.ResolvePlaces": 600,
    "jobspiders.pipelines.fields.CheckFields": 650,
    "jobspiders.pipelines.places.CheckRemoteArea": 660,
    # Drops every claim that no gate above accepted.
    "jobspiders.pipelines.final.FinalGate": 700,
    # Last, so that only a record bound for the feed is remembered.
    "jobspiders.pipelines.store.TrackChanges": 800,
}

DOWNLOADER_MIDDLEWARES = {
    "scrapy.downloadermiddlewares.offsite.OffsiteMiddleware": None,
    "jobspiders.middlewares.inhand.InHandMiddleware": 40,
    "jobspiders.middlewares.abandon.AbandonMiddleware": 50,
    # Early, since each request of a rendered page, its document included, then passes through all the rest.
    "jobspiders.middlewares.browser.middleware.BrowserMiddleware": 60,
    "scrapy.downloadermiddlewares.robotstxt.RobotsTxtMiddleware": None,
    "jobspiders.middlewares.robots.RobotsMiddleware": 100,
    "scrapy.downloadermiddlewares.retry.RetryMiddleware": None,
    "jobspiders.middlewares.retry.BackoffMiddleware": 550,
    "scrapy.downloadermiddlewares.redirect.MetaRefreshMiddleware": None,
    "jobspiders.middlewares.redirects.MetaRefreshMiddleware": 580,
    "jobspiders.middlewares.encoding.EncodingMiddleware": 585,  # once the body is unpacked, and before it is read
    "scrapy.downloadermiddlewares.redirect.RedirectMiddleware": None,
    "jobspiders.middlewares.redirects.RedirectMiddleware": 600,
    # After the proxy is chosen, since names are not resolved locally behind one.
    "jobspiders.middlewares.guard.AddressGuardMiddleware": 760,
}
# A harvest counts its requests, so none may vanish unseen, and a Referer goes out only where a spider sets one.
SPIDER_MIDDLEWARES = {
    "scrapy.spidermiddlewares.depth.DepthMiddleware": None,
    "scrapy.spidermiddlewares.metacopy.MetaCopyDetectionMiddleware": None,
    "scrapy.spidermiddlewares.referer.RefererMiddleware": None,
    "scrapy.spidermiddlewares.urllength.UrlLengthMiddleware": None,
}
EXTENSIONS = {
    "scrapy.extensions.feedexport.FeedExporter": None,
    "jobspiders.exporters.feeds.CheckedFeedExporter": 0,
}
TELNETCONSOLE_ENABLED = False
REMOTE_CONTROL_ENABLED = False

# Politeness
ROBOTSTXT_OBEY = True
SCHEDULER_PRIORITY_QUEUE = "jobspiders.middlewares.pacing.PacedQueue"
SCHEDULER_MEMORY_QUEUE = "scrapy.squeues.FifoMemoryQueue"
CONCURRENT_REQUESTS = 64
CONCURRENT_REQUESTS_PER_DOMAIN = 8
CONCURRENT_ITEMS = 16
RETRY_TIMES = 4
RETRY_PRIORITY_ADJUST = 0
RETRY_GIVE_UP_LOG_LEVEL = "DEBUG"  # the board's verdict reports it
JOBSPIDERS_BACKOFF = 0.5
JOBSPIDERS_MAX_PAUSE = 300

# Safety and limits
DOWNLOAD_HANDLERS = {"data": None, "file": None, "ftp": None, "s3": None}
DOWNLOAD_VERIFY_CERTIFICATES = True
TWISTED_DNS_RESOLVER = "jobspiders.middlewares.guard.PublicResolver"
DOWNLOAD_MAXSIZE = 64 * 1024 * 1024
DOWNLOAD_WARNSIZE = DOWNLOAD_MAXSIZE
DOWNLOAD_TIMEOUT = 90
REDIRECT_MAX_TIMES = 10
METAREFRESH_MAXDELAY = 10  # a longer one is a session timeout, not a redirect
JOBSPIDERS_MAX_PAGES = 5000
JOBSPIDERS_BOARD_TIMEOUT = 4 * 3600
JOBSPIDERS_ALLOW_PRIVATE = False
JOBSPIDERS_BROWSER = "auto"
JOBSPIDERS_BROWSER_TIMEOUT = 30
JOBSPIDERS_BROWSER_SANDBOX = True
WARN_ON_GENERATOR_RETURN_VALUE = False  # it parses the source of every callback

FEED_EXPORT_ENCODING = "utf-8"
FEED_STORAGES = dict.fromkeys(("", "file"), "jobspiders.exporters.feeds.WholeFileStorage")
FEED_EXPORTERS = {
    "json": "jobspiders.exporters.jsonfeeds.JsonExporter",
    "jsonl": "jobspiders.exporters.jsonfeeds.JsonLinesExporter",
    "jsonlines": "jobspiders.exporters.jsonfeeds.JsonLinesExporter",
    "jl": "jobspiders.exporters.jsonfeeds.JsonLinesExporter",
    "csv": "jobspiders.exporters.tables.CsvExporter",
    "xlsx": "jobspiders.exporters.tables.XlsxExporter",
    "jsonld": "jobspiders.exporters.jsonld.JsonLdExporter",
    "xml": "jobspiders.exporters.xmlfeeds.XmlExporter",
    "rss": "jobspiders.exporters.xmlfeeds.RssExporter",
    "indeed": "jobspiders.exporters.xmlfeeds.IndeedExporter",
    "parquet": "jobspiders.exporters.parquet.ParquetExporter",
    "html": "jobspiders.exporters.report.ReportExporter",
}

# A value given with -s or from Python replaces one of these tables whole. Beneath it, our stages and guards stay.
ITEM_PIPELINES_BASE = dict(ITEM_PIPELINES)
DOWNLOADER_MIDDLEWARES_BASE = default_settings.DOWNLOADER_MIDDLEWARES_BASE | DOWNLOADER_MIDDLEWARES
SPIDER_MIDDLEWARES_BASE = default_settings.SPIDER_MIDDLEWARES_BASE | SPIDER_MIDDLEWARES
DOWNLOAD_HANDLERS_BASE = default_settings.DOWNLOAD_HANDLERS_BASE | DOWNLOAD_HANDLERS
FEED_STORAGES_BASE = default_settings.FEED_STORAGES_BASE | FEED_STORAGES
FEED_EXPORTERS_BASE = default_settings.FEED_EXPORTERS_BASE | FEED_EXPORTERS
# Telnet and remote control each open a local port that runs code. Set to None they would still be imported, which
# takes a tenth of a pasted URL's time.
EXTENSIONS_BASE = {
    path: order
    for path, order in (default_settings.EXTENSIONS_BASE | EXTENSIONS).items()
    if not path.endswith((".TelnetConsole", ".RemoteControl"))
}

JOBSPIDERS_STORE = None
JOBSPIDERS_STALE_DAYS = 2.0
JOBSPIDERS_JOB_URL = JOBSPIDERS_SITE_NAME = None
JOBSPIDERS_TOKEN = None
JOBSPIDERS_PROFILES = None
JOBSPIDERS_MAX_MONTHLY_CNY = 100_000
JOBSPIDERS_LLM = JOBSPIDERS_LLM_BASE_URL = JOBSPIDERS_LLM_MODEL = JOBSPIDERS_LLM_API_KEY = None
JOBSPIDERS_LLM_CONCURRENCY = JOBSPIDERS_LLM_MAX_CALLS = JOBSPIDERS_LLM_TIMEOUT = JOBSPIDERS_LLM_EXTRA_BODY = None

# Each of the project's settings is declared above, and is also an environment variable.
OWN_DEFAULTS = {name: value for name, value in globals().items() if name.startswith("JOBSPIDERS_")}
globals().update({name: value for name, value in os.environ.items() if name.startswith("JOBSPIDERS_") and value})

# Otherwise the first cookie makes tldextract download the public suffix list, outside Scrapy's downloader.
os.environ.setdefault("TLDEXTRACT_PUBLIC_SUFFIX_LIST_URLS", "")
