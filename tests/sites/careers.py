"""Parts from which the tests build careers sites on no known platform."""

from tests.page.webpages import ADVERT, page
from tests.support import crawl
from tools.standin import Answer

SITE = "https://www.skerrow.example"
CAREERS = f"{SITE}/careers"
ROLES = ["Kiln Technician", "Glaze Chemist", "Site Manager", "Payroll Assistant", "Lamp Keeper", "Tile Designer"]


def address(role):
    return f"{CAREERS}/{role.lower().replace(' ', '-')}"


def advert(role, notice=""):
    body = f"<main>{notice}<h1>{role}</h1><div>{ADVERT}</div><a href='/apply'>Apply now</a></main>"
    return page(body, title=f"{role} | Skerrow")


def listing(roles, more=""):
    rows = "".join(f'<li><a href="{address(role)}?utm_source=list">{role}</a> Bristol</li>' for role in roles)
    return page(f"<main><h1>Careers at Skerrow</h1><ul>{rows}</ul>{more}</main>", title="Careers | Skerrow")


def adverts(roles=ROLES):
    return {address(role): advert(role) for role in roles}


def sitemap(urls, kind="urlset"):
    tag = "url" if kind == "urlset" else "sitemap"
    entries = "".join(f"<{tag}><loc>{url}</loc></{tag}>" for url in urls)
    body = f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'
    return Answer(body, headers={"Content-Type": "application/xml"})


def harvest(web, *arguments, url=CAREERS, **settings):
    ran = crawl(web, "generic", f"board={url}", *arguments, **settings)
    assert "Traceback" not in ran.stderr, ran.stderr
    return ran


def titles(ran, status=None):
    return sorted(record["title"] for record in ran.records if status in (None, record["status"]))


def outcome(ran):
    return ran.verdict["outcome"], titles(ran)
