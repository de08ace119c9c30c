"""What spiders are written with. docs/spiders.md is the guide."""

from jobspiders.fields.dates import iso_date
from jobspiders.harvest.failures import page_problem
from jobspiders.harvest.platform import Pace
from jobspiders.harvest.steps import (
    Afterwards,
    Failed,
    Fetching,
    Handover,
    Listed,
    Meanwhile,
    Shortfall,
    Step,
    Steps,
    Target,
    Total,
    Unread,
    each_row,
)
from jobspiders.items import Pay, Place, Posting, Profile, filled_from
from jobspiders.page.schemaorg import posting_from_schema
from jobspiders.page.scripts import inline_object
from jobspiders.platforms.answer import Answer, says_none_found, text_of, url_or_none
from jobspiders.platforms.base import About, PlatformSpider
from jobspiders.platforms.data import Data
from jobspiders.platforms.embeds import without_links
from jobspiders.platforms.fetch import Expired, Meanings, either, fetch, fetch_json, optional
from jobspiders.platforms.labels import MAX_FACT, fact_named, merged, posting_from_fields
from jobspiders.platforms.lists import grouped, lies_in, list_unread, stand_in, whole_list
from jobspiders.platforms.paging import At, Page, fetch_page, paged
from jobspiders.platforms.sitenames import employer_in, employer_of_site, is_about_hiring
from jobspiders.platforms.teaching import TEACHING
from jobspiders.platforms.tenants import VENDOR_LABELS, TenantSpider
from jobspiders.problems import Blocked, Disallowed, Gone, NotFound, Problem, Stopped, Unreadable
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import UUID, Url, is_locale

__all__ = [
    "MAX_FACT",
    "TEACHING",
    "UUID",
    "VENDOR_LABELS",
    "About",
    "Afterwards",
    "Answer",
    "At",
    "Blocked",
    "Data",
    "Disallowed",
    "Expired",
    "Failed",
    "Fetching",
    "Gone",
    "Handover",
    "Listed",
    "Meanings",
    "Meanwhile",
    "NotFound",
    "Pace",
    "Page",
    "Pay",
    "Place",
    "PlatformSpider",
    "Posting",
    "Problem",
    "Profile",
    "Shortfall",
    "Step",
    "Steps",
    "Stopped",
    "Target",
    "TenantSpider",
    "Total",
    "Unread",
    "Unreadable",
    "Url",
    "each_row",
    "either",
    "employer_in",
    "employer_of_site",
    "fact_named",
    "fetch",
    "fetch_json",
    "fetch_page",
    "filled_from",
    "grouped",
    "inline_object",
    "is_about_hiring",
    "is_locale",
    "iso_date",
    "lies_in",
    "list_unread",
    "merged",
    "optional",
    "page_problem",
    "paged",
    "plain_text",
    "posting_from_fields",
    "posting_from_schema",
    "says_none_found",
    "sections",
    "stand_in",
    "text_of",
    "url_or_none",
    "whole_list",
    "without_links",
]
