"""The one reading of an advert that every field asks: its sections, labels, tables, sentences and their scope."""

from jobspiders.fields.advert.context import Around
from jobspiders.fields.advert.cues import phrases_of, words_aside
from jobspiders.fields.advert.labels import Cell, Labelled, Row
from jobspiders.fields.advert.outline import Line, Section
from jobspiders.fields.advert.reading import Advert, Mention, Sentence, advert_of, short_text
from jobspiders.fields.advert.scope import Scope

__all__ = [
    "Advert",
    "Around",
    "Cell",
    "Labelled",
    "Line",
    "Mention",
    "Row",
    "Scope",
    "Section",
    "Sentence",
    "advert_of",
    "phrases_of",
    "short_text",
    "words_aside",
]
