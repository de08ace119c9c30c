"""Invented adverts for the benchmark: about 8 KB each, in the markup of a vendor's editor, and no two lines alike."""

from random import Random

from tools.boards import Opening

_WORDS = (  # noqa: SIM905
    "harbour crew schedule cargo safety customer system design review build maintain report across with for and the "
    "of our your to in that team product data reliable careful growing daily support improve partner tools quality "
    "experience strong written planning remote office days it’s R&amp;D"
).split()
_TITLES = ("Lamp Keeper", "Senior Data Engineer", "Account Executive, Nordics", "Ward Nurse (Part Time)")
_PLACES = ("Leeds, United Kingdom", "Portland, ME", "Berlin or Remote", "Austin, TX; New York, NY", "上海市浦东新区")
_LISTS = ("What you’ll do", "Requirements", "Nice to have", "Benefits")


def adverts(count: int, first: int = 1) -> list[Opening]:
    return [_advert(number) for number in range(first, first + count)]


def _advert(number: int) -> Opening:
    random = Random(number)

    def words(count):
        return " ".join(random.choices(_WORDS, k=count)).capitalize()

    def paragraph():
        return f'<p style="min-height:1.5em">{words(25)}. <strong>{words(3)}</strong> {words(30)}.</p>'

    parts = [f"<h2>About us</h2>{paragraph()}{paragraph()}<p>We raised ${random.randint(5, 90)} million in 2024.</p>"]
    for heading in _LISTS:
        items = "".join(f"<li><p>{words(random.randint(8, 24))}</p></li>" for _ in range(8))
        parts.append(f"<h2><strong>{heading}</strong></h2>{paragraph()}<p></p><ul>{items}</ul>")
    low = random.randint(60, 180)
    parts.append(f"<p>You have {random.randint(2, 9)}+ years of practice. The base salary is ${low},000 - ")
    parts.append(f'${low + 30},000 a year, plus a $2,000 learning budget.</p><p><a href="/about">{words(4)}</a></p>')
    return Opening(number, random.choice(_TITLES), random.choice(_PLACES), "".join(parts) + paragraph())
