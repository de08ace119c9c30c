"""A platform's JSON or XML, read by paths."""

from typing import Any

from lxml import etree

# Text pasted from a word processor brings these, and XML forbids them.
_CONTROL_BYTES = bytes(set(range(32)) - set(b"\t\n\r"))


class Data:
    """A path is keys and list indexes between dots, such as "offices.0.name". The empty path is the value itself."""

    __slots__ = ("value",)

    def __init__(self, value: Any) -> None:
        self.value = value

    def __call__(self, path: str = "") -> Any:
        """The value there, or None."""
        found = self.value
        for key in path.split(".") if path else ():
            if isinstance(found, dict):
                found = found.get(key)
            elif isinstance(found, list) and key.isdecimal() and int(key) < len(found):
                found = found[int(key)]
            else:
                return None
        return found

    def __getitem__(self, path: str) -> Any:
        """A value that must be there. Its absence makes the row, or the answer, unreadable."""
        if (found := self(path)) is None:
            raise KeyError(path)
        return found

    def __bool__(self) -> bool:
        return bool(self.value)

    def part(self, path: str) -> "Data":
        return Data(self(path))

    def each(self, path: str = "") -> list["Data"]:
        """The members of the list there, and none if there is nothing."""
        found = self(path)
        if found and not isinstance(found, list):
            raise TypeError(f"{path or 'the answer'} is not a list")
        return list(map(Data, found or ()))

    def rows(self, path: str = "") -> list["Data"]:
        """The members of a list that must be there, so that an answer of another shape is no empty board."""
        if not isinstance(self[path], list):
            raise TypeError(f"{path or 'the answer'} is not a list")
        return self.each(path)

    def with_rows(self, path: str) -> "Data":
        """Itself, once it is seen to have that list."""
        self.rows(path)
        return self

    def joined(self, *paths: str) -> str:
        """The words, or lists of words, at these paths, between commas."""
        values = (each if isinstance(each, list) else [each] for each in map(self, paths))
        return ", ".join(str(word) for words in values for word in words if word)


def xml_rows(body: bytes, root: str, path: str) -> list[Data]:
    """The elements at `path` as plain data. Parsing is strict, as a feed cut short must not pass for a short board.

    Entities that a feed declares are never expanded or fetched: a reference to one stays in the text as it is.
    """
    parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True, remove_pis=True)
    document = etree.fromstring(body.translate(None, _CONTROL_BYTES).strip(), parser)
    if document.tag != root:
        raise ValueError(f"the feed's root is not <{root}>")
    rows = [Data(_fields(element)) for element in document.iterfind(path)]
    if not rows and "/" not in path and any(len(child) > 2 for child in document):
        raise ValueError(f"the feed holds rows, but none is a <{path}>")
    return rows


def _fields(element: Any) -> dict[str, Any]:
    """A child with children of its own is a list if its name is a plural, as `locations` is, or else a mapping."""
    return {etree.QName(child).localname: _value(child) for child in element.iterfind("*")}


def _value(element: Any) -> Any:
    if element.find("*") is None:
        return "".join(element.itertext()).strip() or None
    return [_value(child) for child in element.iterfind("*")] if element.tag.endswith("s") else _fields(element)
