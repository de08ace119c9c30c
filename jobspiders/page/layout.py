"""Tells a page's content from what surrounds it: menus, banners, forms and other jobs."""

from functools import lru_cache
from itertools import accumulate
from urllib.parse import unquote, urlsplit

from jobspiders.lazy import cached_property
from jobspiders.page.htmltree import Element, web_url
from jobspiders.page.lines import Line, Lines, Zone, is_hidden, names
from jobspiders.page.words import fold_name, phrases
from jobspiders.text.words import key as word_key

WORK_SECTIONS = frozenset({"tasks", "requirements"})
CORE_SECTIONS = WORK_SECTIONS | {"role"}

_TAG_ZONES: dict[object, Zone] = {"nav": "menu", "footer": "menu", "aside": "side", "dialog": "extra", "form": "extra"}
_ROLE_ZONES: dict[object, Zone] = {
    "navigation": "menu",
    "contentinfo": "menu",
    "menu": "menu",
    "banner": "side",
    "complementary": "side",
    "alert": "side",
    "status": "side",
    "dialog": "extra",
    "alertdialog": "extra",
    "search": "extra",
}
_ZONES: tuple[Zone, ...] = ("extra", "menu", "side")
# In "has-sidebar" or "tag-social" the word is a state or a topic, and names no part of the page.
_STATE_WORDS = ("has ", "with ", "no ", "is ", "tag ", "category ")
_APART = frozenset({"extra", "menu"})
_LONG_PARAGRAPH = 400


class Page(Lines):
    """A page's lines, each placed in a zone."""

    def __init__(self, root: Element, url: str) -> None:
        super().__init__(root)
        self.url = url
        self.names = {element: found for element in self.spans if (found := names(element))}
        self.meta: dict[str, str] = {}
        for meta in root.iter("meta"):
            if (name := meta.get("property") or meta.get("name")) and (content := meta.get("content", "").strip()):
                self.meta.setdefault(name.lower(), " ".join(content[:500].split()))
        self._prose = [0, *accumulate(line.prose for line in self.lines)]
        self.set_aside: list[Element] = []  # the elements that have a zone of their own
        self._trusted: set[Element] = set()
        self._mark_elements()
        self._mark_other_matter()

    def trust(self, numbers: frozenset[int]) -> bool:
        """Take back what was set aside, if another reader finds most of an advert in it. Whether any was."""
        vouched = [0, *accumulate(line.prose * (line.number in numbers) for line in self.lines)]
        enough = max(0.6 * vouched[-1], _LONG_PARAGRAPH)
        holders = {
            element
            for element in self.set_aside
            if vouched[(span := self.numbers(element)).stop] - vouched[span.start] > enough
            and _is_laid_out_as_an_advert(self.within(element))
        }
        if not holders - self._trusted:
            return False
        self._trusted |= holders
        for line in self.lines:
            line.zone, line.hidden, line.ends_the_advert = "main", False, False
        self.__dict__.pop("content", None)
        self._mark_elements()
        self._mark_other_matter()
        return True

    @cached_property
    def titles(self) -> list[str]:
        """What the page calls itself, in its title and its tags for link previews."""
        title = next((each.text for each in self.root.iter("title") if each in self.spans), None)
        found = (" ".join((title or "")[:500].split()), self.meta.get("og:title"), self.meta.get("twitter:title"))
        return list(dict.fromkeys(each for each in found if each))

    @cached_property
    def language(self) -> str:
        """The stated language tag, such as "en-gb", or ""."""
        return (self.root.get("lang") or self.root.get("xml:lang") or "").strip().lower().replace("_", "-")

    @cached_property
    def host(self) -> str:
        return urlsplit(web_url(self.url, "https://") or "").hostname or ""

    @cached_property
    def address(self) -> str:
        """The words of the URL after its host."""
        return fold_name(unquote(self.url.partition("//")[2].partition("/")[2][:500]))

    @cached_property
    def is_routed(self) -> bool:
        """Whether the address ends in a route such as #/jobs/7, which only the page's scripts see."""
        return self.url.partition("#")[2].startswith(("/", "!"))

    @cached_property
    def content(self) -> list[Line]:
        """The lines that may be about this job."""
        return [line for line in self.lines if line.zone in ("main", "side")]

    def is_site_name(self, text: str) -> bool:
        """Whether `text` spells a part of the host's name."""
        name = word_key(text).replace(" ", "")
        labels = [label.replace("-", "") for label in self.host.split(".")[:-1] if label != "www"]
        return len(name) > 1 and (
            name == "".join(self.host.replace("-", "").split(".")[-2:])
            or any(name == label or (len(name) > 3 and label.startswith(name)) for label in labels)
        )

    def _mark_elements(self) -> None:
        for element in self.spans:
            if not self.spans[element] or element.tag in ("html", "body", "main"):
                continue
            numbers = self.numbers(element)
            if {self.lines[numbers[0]].zone, self.lines[numbers[-1]].zone} <= _APART:
                continue
            zone, hidden = self._zone_of(element), is_hidden(element)
            if not (zone or hidden) or not self.owns_lines(element):
                continue
            lines = self.within(element)
            if hidden and self._share_of_prose(element) > 0.8 and self._prose[-1] > _LONG_PARAGRAPH:
                hidden = False  # the whole page, until its script has started
            if zone and (element in self._trusted or self._holds_the_page(element, lines)):
                zone = None
            elif zone:
                self.set_aside.append(element)
            if hidden and not zone and not self._may_be_a_closed_tab(element, lines):
                zone = "extra"
            for line in lines:
                line.zone = zone if zone and line.zone in ("main", "side") else line.zone
                line.hidden |= hidden

    def _may_be_a_closed_tab(self, element: Element, lines: list[Line]) -> bool:
        named = (element.get("role", ""), *self.names.get(element, ()))
        if any(line.prose for line in lines) and any(map(phrases("layout.panels.names").occur_in, named)):
            return True
        above = self.lines[lines[0].number - 1]
        return sum(line.prose for line in lines) >= 150 or bool(above.section or (lines[0].section and len(lines) > 1))

    def _zone_of(self, element: Element) -> Zone | None:
        found = self.names.get(element, ())
        if any(name.endswith(" form") for name in found) and next(element.iter("input", "form"), None) is None:
            return None  # where the form was, a notice may stand
        if element.tag == "footer" and next(element.iterancestors("article"), None) is not None:
            return "side"  # an article's own footer holds its facts
        zone = _TAG_ZONES.get(element.tag) or _ROLE_ZONES.get(element.get("role"))
        return zone or next(filter(None, map(_zone_named, found)), None)

    def _share_of_prose(self, element: Element) -> float:
        numbers = self.numbers(element)
        return (self._prose[numbers.stop] - self._prose[numbers.start]) / max(self._prose[-1], 1)

    def _holds_the_page(self, element: Element, lines: list[Line]) -> bool:
        """A name can mislead: one form may wrap a whole page, and a layout's class may mention its sidebar."""
        share = self._share_of_prose(element)
        if element.tag == "form" and (share > 0.5 or len(lines) > 0.6 * len(self.lines)):
            asks = any(each.get("type") in ("password", "file") for each in element.iter("input"))
            return not asks or share * self._prose[-1] > _LONG_PARAGRAPH
        if share > 0.5 and any(line.heading == 1 for line in lines):
            return True
        # The second reader trusts such names too, so it cannot be left to find these.
        if share < 0.2 or any("cookie" in line.key for line in lines[:6]):
            return False
        sections = {line.section for line in lines if line.stands_out or share > 0.7} - {None}
        return bool(sections & CORE_SECTIONS) and len(sections) > (share < 0.5)

    def _mark_other_matter(self) -> None:
        """Set aside what stands under a heading such as "Similar jobs"."""
        for line in self.lines:
            if line.zone not in ("main", "side") or not line.may_head or line.heading == 1:
                continue
            is_other = phrases("sections.headings.elsewhere").occur_in(line.key) and line.section not in CORE_SECTIONS
            if not (is_other or self._heads_a_form(line)):
                continue
            leads_away = any(each.href for each in self.lines[line.number + 1 : line.number + 9])
            if not (line.heading or leads_away) or line.text[-1].isdigit():
                continue  # such as "Open positions: 2", in the advert itself
            ends = (self.numbers(each).stop for each in (line.block, *line.block.iterancestors()))
            end = next((end for end in ends if end > line.number + 2), len(self.lines))
            line.zone, line.ends_the_advert = "extra", True
            for number in range(line.number + 1, end):
                following = self.lines[number]
                if self._resumes_the_advert(following, line):
                    break
                following.zone = "extra" if following.zone != "menu" else "menu"

    def _heads_a_form(self, line: Line) -> bool:
        """Scripts build forms with no <form> around them."""
        below = self.lines[line.number + 1 : line.number + 3]
        asks = len(below) == 2 and all(each.zone == "main" and each.block.tag == "label" for each in below)
        return bool(line.heading) and asks and phrases("sections.advert.apply").occur_in(line.key)

    def _resumes_the_advert(self, line: Line, heading: Line) -> bool:
        if line.href is not None:
            return False
        outranks = 0 < line.heading < (heading.heading or 3)
        is_the_title = line.stands_out and len(line.text) > 8 and any(line.text in title for title in self.titles)
        return outranks or is_the_title or line.prose > _LONG_PARAGRAPH or bool(line.section and line.stands_out)


def _is_laid_out_as_an_advert(lines: list[Line]) -> bool:
    """A page that a script has yet to fill shows little but its cookie dialog, which a reader then takes for it."""
    if any("cookie" in line.key for line in lines[:6]):
        return False
    return lines[0].zone == "side" or any(line.section in CORE_SECTIONS or line.heads_a_list for line in lines)


@lru_cache(maxsize=4096)
def _zone_named(name: str) -> Zone | None:
    if name.startswith(_STATE_WORDS):
        return None
    zone = next((zone for zone in _ZONES if phrases(f"layout.zones.{zone}").occur_in(name)), None)
    # The footer of a job's own card holds its facts.
    return "side" if zone == "menu" and name.startswith(("job ", "card ", "entry ")) else zone
