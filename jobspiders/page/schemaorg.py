"""schema.org JobPosting, as sites really publish it: finding it in a page, and reading it as a `Posting`."""

import re
from collections.abc import Iterator
from html import escape
from typing import Any

from jobspiders.fields.places import country_code
from jobspiders.items import Pay, Place, Posting
from jobspiders.page.htmltree import Element, inner_html, parse_page, web_url
from jobspiders.page.scripts import json_values, scripts
from jobspiders.page.words import letters
from jobspiders.text.richtext import plain_text, sections

MAX_NESTING = 30  # of JSON-LD; deeper values are ignored
MAX_PROPERTIES = 3000  # of microdata or RDFa in one page; extruct's cost is their square

# Properties in which a description may go on, with the heading that each gets.
CONTINUATIONS = {
    "responsibilities": "Responsibilities",
    "qualifications": "Qualifications",
    "skills": "Skills",
    "experienceRequirements": "Experience",
    "educationRequirements": "Education",
    "jobBenefits": "Benefits",
    "benefits": "Benefits",
    "incentiveCompensation": "Incentives",
}

_MIN_CONTINUATION = 60  # letters; a shorter value is a tag ("bachelor degree"), not a section
_SKILL_WORDS = 4
_SKILL_BREAK = re.compile(r"[,;|、](?![^()]{0,80}\))")
_MONTHS = re.compile(r"\d{1,3}(?:\.\d{1,9})?")
_IN_ATTRIBUTES = re.compile(r"""(?:itemtype|typeof)\s*=\s*["']?[^"'<>=]{0,100}JobPosting""", re.I)
_BLANK = re.compile(r"[\W_]*|unavailable|undefined|null|none|n/a|not specified", re.I)
_FIGURE = re.compile(r"\d[\d\s.,']*")


def job_postings(html: str, url: str) -> list[dict[str, Any]]:
    """Every JobPosting of a page, from JSON-LD or else microdata or RDFa, in the shape of plain JSON-LD."""
    return json_ld_postings(html) or attribute_postings(html, url)


def json_ld_postings(html: str) -> list[dict[str, Any]]:
    bodies = [body for attributes, body in scripts(html) if "json" in (kind := attributes.lower()) and "ld" in kind]
    if not any("jobposting" in body.lower() for body in bodies):
        return []
    nodes = list(_nodes([_plain(value) for body in bodies for value in json_values(body)]))
    described = {node["@id"]: node for node in nodes if isinstance(node.get("@id"), str) and len(node) > 2}

    def resolved(value: Any) -> Any:
        if isinstance(value, list):
            return [resolved(each) for each in value]
        is_reference = isinstance(value, dict) and value.keys() <= {"@id", "@type"}
        return described.get(str(value.get("@id")), value) if is_reference else value

    distinct = {repr(node): node for node in nodes if is_job_posting(node)}
    return [{key: resolved(value) for key, value in node.items()} for node in distinct.values()]


def attribute_postings(html: str, url: str) -> list[dict[str, Any]]:
    """JobPostings written as microdata or RDFa. Prose properties keep their HTML."""
    if "jobposting" not in html.lower() or not _IN_ATTRIBUTES.search(html):
        return []
    from extruct.w3cmicrodata import MicrodataExtractor

    root = parse_page(html)
    _as_microdata(root)
    try:
        items = MicrodataExtractor().extract_items(root, url)
    except (ValueError, RecursionError):  # a link that is no URL; items nested by the hundred
        return []
    return [node for node in _nodes(_plain(_from_microdata(items))) if is_job_posting(node)]


def is_job_posting(node: dict[str, Any]) -> bool:
    kinds = _listed(node.get("@type") or node.get("type"))
    return any(isinstance(kind, str) and kind.strip().lower().endswith("jobposting") for kind in kinds)


def posting_from_schema(data: dict[str, Any], url: str) -> Posting:
    """What one JobPosting says, in its own words. A site's `estimatedSalary` is not the employer's, so is left out."""
    employer = _first(_get(data, "hiringOrganization"))
    logo = _first(_get(employer, "logo"))
    allowed = [place for each in _listed(_get(data, "applicantLocationRequirements")) if (place := _area(each))]
    return Posting(
        posting_id=None,
        url=url,
        source="markup",
        title=_name(_get(data, "title")) or _name(_get(data, "name")),
        description=_description(data),
        company=None if (name := _name(employer)) and name.startswith(("http://", "https://")) else name,
        company_logo=_link(_get(logo, "url") or _get(logo, "contentUrl") or logo, url),
        department=_name(_get(data, "employmentUnit")) or _name(_get(data, "department")),
        places=list(dict.fromkeys(place for each in _listed(_get(data, "jobLocation")) for place in _places(each))),
        fallback_places=allowed,
        remote_places=list(allowed),
        workplace=_name(_get(data, "jobLocationType")),
        employment_type=", ".join(filter(None, map(_name, _listed(_get(data, "employmentType"))))) or None,
        pay=[pay for each in _listed(_get(data, "baseSalary")) if (pay := _pay(each, data))],
        seniority=_name(_get(data, "seniority") or _get(data, "seniorityLevel") or _get(data, "experienceLevel")),
        experience=_experience(data),
        education=", ".join(filter(None, map(_credential, _listed(_get(data, "educationRequirements"))))) or None,
        skills=_skills(_get(data, "skills")),
        language=_name(_get(data, "inLanguage")),
        posted_at=_name(_get(data, "datePosted")),
        updated_at=_name(_get(data, "dateModified")),
        expires_at=_name(_get(data, "validThrough")),
    )


def _plain(value: Any, depth: int = 0) -> Any:
    """JSON-LD without prefixes or capitals on its keys, and without `@value` wrappers."""
    if depth > MAX_NESTING:
        return None
    if isinstance(value, list):
        return [_plain(each, depth + 1) for each in value]
    if not isinstance(value, dict):
        return value
    if "@value" in value:
        return _plain(value["@value"], depth + 1)
    names = (key.rpartition("/")[2].rpartition(":")[2].strip() for key in value)
    return {
        name.lower() if name.isupper() or name.startswith("@") else name[:1].lower() + name[1:]: _plain(each, depth + 1)
        for name, each in zip(names, value.values(), strict=True)
    }


def _nodes(value: Any) -> Iterator[dict[str, Any]]:
    if isinstance(value, dict):
        yield value
        value = list(value.values())
    if isinstance(value, list):
        for each in value:
            yield from _nodes(each)


def _as_microdata(root: Element) -> None:
    """Respell RDFa Lite as microdata, which it mirrors, as extruct's RDFa reader is slow and drops markup."""
    properties = 0
    for element in root.iterfind(".//*"):
        if kind := element.get("typeof") or element.get("itemtype"):
            element.set("itemscope", "")
            element.set("itemtype", kind)
        if not (names := element.get("itemprop") or element.get("property")):
            continue
        if (properties := properties + 1) > MAX_PROPERTIES:
            element.attrib.pop("itemprop", "")
            continue
        element.set("itemprop", names := " ".join(name.rpartition(":")[2] for name in names.split()))
        if element.get("content") or element.get("itemscope") is not None:
            continue
        if names in ("description", *CONTINUATIONS):
            element.set("content", inner_html(element))
        elif element.tag == "a" and names not in ("url", "sameAs", "logo"):
            element.tag = "span"  # the name is meant, not the link
        elif element.tag == "time" and not element.get("datetime"):
            element.tag = "span"


def _from_microdata(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_microdata(each) for each in value]
    if not isinstance(value, dict):
        return value
    if "properties" not in value:
        return value.get("value")
    return {"@type": value.get("type")} | {name: _from_microdata(each) for name, each in value["properties"].items()}


def _get(node: Any, name: str) -> Any:
    if not isinstance(node, dict):
        return None
    return node[name] if name in node else next((node[key] for key in node if key.lower() == name.lower()), None)


def _listed(value: Any) -> list[Any]:
    return [each for each in (value if isinstance(value, list) else [value]) if each not in (None, "")]


def _first(value: Any) -> Any:
    return next(iter(_listed(value)), None)


def _name(value: Any) -> str | None:
    """One line of text, from a string, a thing with a name, or the first of several."""
    value = _first(value)
    if isinstance(value, dict):
        value = _first(_get(value, "name") or _get(value, "legalName"))
    text = plain_text(value)
    return None if not text or _BLANK.fullmatch(text) else text


def _link(value: Any, base: str) -> str | None:
    """Templates escape a URL as if it stood in an attribute."""
    return web_url(value.replace("&amp;", "&") if isinstance(value, str) else value, base)


def _area(area: Any) -> Place | None:
    """Where applicants may live. "CA" is Canada when it is typed as a country, and else may be California."""
    name = _name(area)
    is_a_country = str(_first(_get(area, "@type"))).lower().endswith("country")
    if name and is_a_country and len(name) == 2 and country_code(name):
        return Place(country=name)
    return Place(text=name) if name else None


def _experience(data: dict[str, Any]) -> str | float | None:
    """Years, where the markup counts months; else its words."""
    needs = _listed(_get(data, "experienceRequirements"))
    for holder in (*needs, data):
        months = str(_first(_get(holder, "monthsOfExperience"))).strip()
        if _MONTHS.fullmatch(months):
            return round(float(months) / 12, 2)
    return "; ".join(filter(None, (_name(_get(each, "description") or each) for each in needs))) or None


def _credential(need: Any) -> str | None:
    return _name(_get(need, "credentialCategory") or _get(need, "educationalLevel") or need)


def _skills(value: Any) -> list[str]:
    """Skills that are given as names. Prose about skills goes into the description."""
    texts = [text for each in _listed(value) if (text := _name(each))]
    names = [name.strip() for name in _SKILL_BREAK.split(texts[0])] if len(texts) == 1 else texts
    return list(dict.fromkeys(filter(None, names))) if all(len(name.split()) <= _SKILL_WORDS for name in names) else []


def _description(data: dict[str, Any]) -> str | None:
    bodies = [each for each in _listed(_get(data, "description")) if isinstance(each, str) and _name(each)]
    parts: list[tuple[str | None, str | None]] = [(None, body) for body in dict.fromkeys(bodies)]
    more = [(heading, body) for name, heading in CONTINUATIONS.items() if (body := _prose(_get(data, name)))]
    said = letters(plain_text(" ".join(bodies))) if more else ""
    for heading, body in more:
        words = letters(plain_text(body))
        repeated = words[:_MIN_CONTINUATION] in said or words[-_MIN_CONTINUATION:] in said
        if len(words) >= _MIN_CONTINUATION and not repeated:
            parts.append((heading, body))
            said += words
    return parts[0][1] if len(parts) == 1 and bodies else sections(*parts)


def _prose(value: Any) -> str | None:
    texts = [_get(each, "description") if isinstance(each, dict) else each for each in _listed(value)]
    texts = [each for each in texts if isinstance(each, str)]
    if len(texts) > 1:
        return "<ul>" + "".join(f"<li>{escape(plain_text(each) or '')}</li>" for each in texts) + "</ul>"
    return texts[0] if texts else None


def _places(location: Any) -> Iterator[Place]:
    geo = _get(location, "geo") or location
    latitude, longitude = _name(_get(geo, "latitude")), _name(_get(geo, "longitude"))
    for address in _listed(_get(location, "address")) or [location]:
        region, country = _name(_get(address, "addressRegion")), _name(_get(address, "addressCountry"))
        cities = [city for each in _listed(_get(address, "addressLocality")) if (city := _name(each))]
        text = _name(address) or _name(location) or _name(_get(address, "streetAddress"))
        if len(cities) > 1:
            yield from (Place(city=city, country=country) for city in cities)
        elif cities or region or country or text:
            city = cities[0] if cities else None
            yield Place(None if city else text, city, region, country, latitude, longitude)


def _pay(salary: Any, data: dict[str, Any]) -> Pay | None:
    value = _first(_get(salary, "value")) if isinstance(salary, dict) else salary

    def stated(name: str) -> Any:
        found = _first(_get(value, name) or _get(salary, name))
        return found if isinstance(found, int | float) and not isinstance(found, bool) else _name(found)

    currency = stated("currency") or stated("salaryCurrency") or _name(_get(data, "salaryCurrency"))
    currency, period = _name(currency), _name(stated("unitText") or _get(data, "unitText"))
    low, high = stated("minValue"), stated("maxValue")
    single = (
        stated("value") if isinstance(salary, dict) else salary if isinstance(salary, int | float) else _name(salary)
    )
    if not (_is_amount(low) or _is_amount(high)):
        low = high = single
    if any(isinstance(each, str) and not _FIGURE.fullmatch(each) for each in (low, high)):
        words = " - ".join(dict.fromkeys(str(each) for each in (low, high) if _is_amount(each)))
        return Pay(currency=currency, period=period, text=words) if words else None
    if str(low) in ("1", "1.0", "1.00"):
        return None  # from 1 to a million, say, to satisfy a search engine
    low, high = (each if _is_amount(each) else None for each in (low, high))
    return Pay(low, high, currency, period) if low or high else None


def _is_amount(value: Any) -> bool:
    """Templates write 0, "0.00" or "Competitive" where there is no figure."""
    return any(digit in str(value) for digit in "123456789")
