"""A seeded graph of any size, written through the product's own store.

`python -m benchmarks.synthetic HOME [EVENTS]` fills a home. With 250,000 events come 3 million links and
100,000 documents; the first hubs have 20,000 descendants each, and one event in five states no parent.
"""

import random
import sys
from collections.abc import Iterator
from functools import cache
from itertools import chain

from eventkb import KnowledgeBase
from eventkb.dates import Date, DateSpan
from eventkb.documents import Chain, Document, Mention
from eventkb.pages import LEAD_SECTION, Article, Link, Page, Redirect, Revision

FULL_SIZE = 250_000
LINKS_PER_EVENT = 12
HUBS = 5
FAN_OUT = 27  # three levels under a hub: 27 + 27² + 27³ = 20,439 descendants
_HUB_SIZE = 1 + FAN_OUT + FAN_OUT**2 + FAN_OUT**3
_SMALL_WAR_SIZE = 100
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
_LEAVES = ("Battle of {}", "Siege of {}", "Raid on {}", "{} massacre", "Operation {}")
_SENTENCES = (
    ("Background", "The armies had not recovered from the {} when the fighting began."),
    ("Aftermath", "The survivors withdrew to the coast and later fought in the {}."),
    ("Legacy", "Historians have often compared the losses with those of the {}."),
)


def place(number: int) -> str:
    """A made-up name that no other number has."""
    scrambled = (number + 1) * 7919 % len(_SYLLABLES) ** 4
    digits = (scrambled // len(_SYLLABLES) ** power % len(_SYLLABLES) for power in range(4))
    return "".join(_SYLLABLES[digit] for digit in digits).capitalize()


def family(number: int) -> tuple[int, int, int]:
    """The number of an event's root, its own place under that root, and the fan-out there."""
    if number < HUBS * _HUB_SIZE:
        offset = number % _HUB_SIZE
        return number - offset, offset, FAN_OUT
    offset = (number - HUBS * _HUB_SIZE) % _SMALL_WAR_SIZE
    return number - offset, offset, 9


def parent(number: int) -> int | None:
    root, offset, fan_out = family(number)
    return root + (offset - 1) // fan_out if offset else None


@cache
def title(number: int) -> str:
    _, offset, fan_out = family(number)
    pattern = (
        "{} War" if offset == 0 else "{} campaign" if offset <= fan_out else _LEAVES[number % len(_LEAVES)]
    )
    return pattern.format(place(number))


def dates(number: int) -> DateSpan:
    root, offset, fan_out = family(number)
    first_year = 1500 + root * 37 % 500
    if offset == 0:
        return DateSpan(Date(first_year), Date(first_year + 9))
    above = parent(number)
    assert above is not None
    year = first_year + offset % 10 if offset <= fan_out else dates(above).start.year
    start = Date(year) if offset <= fan_out else Date(year, 1 + number % 12, 1 + number % 28)
    return DateSpan(start, start)


def article(number: int, size: int) -> Article:
    """Event `number` of a graph of `size` events; larger numbers give articles to add to that graph."""
    chance = random.Random(number)
    root, _, _ = family(number)
    above, when = parent(number), dates(number)
    lead = f"The {title(number)} was fought near {place(number)} in {when}"
    links = []
    if above is not None:
        links.append(_link(LEAD_SECTION, lead + " during the {}.", above))
        links.append(_link("Background", "The {} had been under way for some time.", root))
    while len(links) < LINKS_PER_EVENT:
        near = chance.random() < 0.8
        other = (number + chance.randint(-40, 40) if near else chance.randrange(size)) % size
        if other != number:
            links.append(_link(*chance.choice(_SENTENCES), other))
    stated = above is not None and chance.random() < 0.8
    return Article(
        title=title(number),
        revision=Revision(1),
        kind="conflict",
        summary=links[0].sentence if above is not None else lead + ".",
        dates=when,
        prose_dates=when,
        place=place(number),
        infobox="military conflict",
        parents=(title(above),) if above is not None and (stated or number < _HUB_SIZE) else (),
        links=tuple(links),
    )


def pages(size: int) -> Iterator[Page]:
    redirects = (
        Redirect(f"Fight at {place(number)}", title(number), Revision(1)) for number in range(0, size, 5)
    )
    return chain(redirects, (article(number, size) for number in range(size)))


def documents(size: int) -> Iterator[Document]:
    """Short annotated reports, two for every five events."""
    for number in range(size * 2 // 5):
        event = number * 5 // 2
        headline = f"Fighting erupts near {place(event)}"
        text = f"Troops clashed near {place(event)} on Monday. Villagers fled as the battle spread."
        fighting = (
            Mention("title", 0, 8, "Fighting", 0),
            _mention(text, "clashed", 1),
            _mention(text, "battle", 2),
        )
        chains = (
            Chain(mentions=fighting, name="battle"),
            Chain(mentions=(_mention(text, "fled", 2),), name="fled"),
        )
        day = Date.from_number(dates(event).first_day).iso()
        yield Document(id=f"report-{number}", title=headline, text=text, date=day, chains=chains)


def fill(kb: KnowledgeBase, size: int = FULL_SIZE) -> None:
    kb.add_pages(pages(size))
    kb.add_documents(documents(size))


def _link(section: str, sentence: str, target: int) -> Link:
    start = sentence.index("{}")
    return Link(
        title(target), sentence.format(title(target)), start, start + len(title(target)), section, "", "prose"
    )


def _mention(text: str, word: str, sentence: int) -> Mention:
    return Mention("text", text.index(word), text.index(word) + len(word), word, sentence)


if __name__ == "__main__":
    with KnowledgeBase(sys.argv[1]) as knowledge_base:
        fill(knowledge_base, int(sys.argv[2]) if sys.argv[2:] else FULL_SIZE)
        print(knowledge_base.stats())
