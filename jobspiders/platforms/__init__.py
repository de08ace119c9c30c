"""A spider's one import."""

from jobspiders.data import vocabulary
from jobspiders.fields.dates import iso_date
from jobspiders.fields.workplace import stated_workplace, workplace_in_places
from jobspiders.harvest.failures import bad_status, page_problem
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
from jobspiders.page.schemaorg import json_ld_postings, posting_from_schema
from jobspiders.page.scripts import inline_object, js_string, json_values, scripts
from jobspiders.platforms.base import About, PlatformSpider
from jobspiders.platforms.data import Data, xml_rows
from jobspiders.platforms.fetch import fetch, fetch_json, optional
from jobspiders.platforms.hosted import (
    check_landing,
    check_open,
    closed_only_if_stated,
    first_claimed,
    framed,
    links_of,
    marked_up,
    merged,
    page_props,
    posting_links,
    posting_on_page,
    says_none_found,
    text_of,
    url_or_none,
)
from jobspiders.platforms.labels import MAX_FACT, employer_of_site, fact_named, posting_from_fields
from jobspiders.platforms.lists import from_hosted_page, from_sitemap, grouped, list_unread, sitemap_links, whole_list
from jobspiders.platforms.paging import At, Page, paged, searched
from jobspiders.platforms.sitenames import employer_in, is_about_hiring
from jobspiders.platforms.teaching import TEACHING
from jobspiders.platforms.tenants import VENDOR_LABELS, TenantSpider
from jobspiders.problems import Blocked, Disallowed, Gone, NeedsBrowser, NotFound, Problem, Stopped, Unreadable
from jobspiders.text.escaping import as_html, decode_entities, unescape_markup
from jobspiders.text.richtext import plain_text, sections
from jobspiders.urls import UUID, Url, is_locale

__all__ = [
    "MAX_FACT",
    "TEACHING",
    "UUID",
    "VENDOR_LABELS",
    "About",
    "Afterwards",
    "At",
    "Blocked",
    "Data",
    "Disallowed",
    "Failed",
    "Fetching",
    "Gone",
    "Handover",
    "Listed",
    "Meanwhile",
    "NeedsBrowser",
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
    "as_html",
    "bad_status",
    "check_landing",
    "check_open",
    "closed_only_if_stated",
    "decode_entities",
    "each_row",
    "employer_in",
    "employer_of_site",
    "fact_named",
    "fetch",
    "fetch_json",
    "filled_from",
    "first_claimed",
    "framed",
    "from_hosted_page",
    "from_sitemap",
    "grouped",
    "inline_object",
    "is_about_hiring",
    "is_locale",
    "iso_date",
    "js_string",
    "json_ld_postings",
    "json_values",
    "links_of",
    "list_unread",
    "marked_up",
    "merged",
    "optional",
    "page_problem",
    "page_props",
    "paged",
    "plain_text",
    "posting_from_fields",
    "posting_from_schema",
    "posting_links",
    "posting_on_page",
    "says_none_found",
    "scripts",
    "searched",
    "sections",
    "sitemap_links",
    "stated_workplace",
    "text_of",
    "unescape_markup",
    "url_or_none",
    "vocabulary",
    "whole_list",
    "workplace_in_places",
    "xml_rows",
]
