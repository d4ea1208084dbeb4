"""Small made-up wars for the sub-event models, and their predictions as comparable values."""

import random
from dataclasses import replace

from support.pages import article, event_graph, link

from eventkb.event_names import kind_of_name

STEMS = "Ar", "Bel", "Cor", "Dun", "El", "Fal", "Gor", "Hal"
ENDINGS = "den", "mar", "wick", "ford", "ton", "holm", "by", "stad", "mouth", "gate", "ness", "more"
PLACES = [stem + ending for stem in STEMS for ending in ENDINGS]


def event(title, dates, *, within=None, stated=False, mentions=(), covers=(), revision=1):
    """An article whose lead says what it was part of, and which describes the events in `covers`."""
    summary = f"The {title} took place in {dates}" + (f" as part of the {within}." if within else ".")
    links = [link(within, summary)] if within else []
    links += [link(other, f"Losses were higher than at the {other}.", section="Legacy") for other in mentions]
    links += [link(other, f"Main article: {other}", section="Course", kind="hatnote") for other in covers]
    page = article(title, *[within] * stated, links=links, dates=dates, revision=revision, summary=summary)
    return replace(
        page, prose_dates=page.dates, kind=kind_of_name(title), infobox="conflict" if stated else None
    )


def arn_war(*, stated=False):
    """A war, a campaign in it, two battles in that, and a later war."""
    return [
        event("Arn War", "1801–1809", covers=["Coast campaign"], mentions=["Vale War"]),
        event(
            "Coast campaign",
            "1803–1804",
            within="Arn War",
            stated=stated,
            covers=["Battle of Arn", "Siege of Dun"],
        ),
        event(
            "Battle of Arn", "3 May 1803", within="Coast campaign", stated=stated, mentions=["Siege of Dun"]
        ),
        event("Siege of Dun", "9 June 1804", within="Coast campaign", stated=stated, mentions=["Arn War"]),
        event("Vale War", "1850–1855", mentions=["Battle of Arn"]),
    ]


def wars(count=4, *, stated_share=1.0, seed=0):
    """Wars of three campaigns of four battles each; every article also mentions two other events."""
    chance, places = random.Random(seed), iter(PLACES)
    plan = []
    for number in range(count):
        war, year = f"{next(places)} War", 1700 + 20 * number
        plan.append((war, f"{year}–{year + 5}", None))
        for step in range(3):
            campaign = f"{next(places)} campaign"
            plan.append((campaign, str(year + step), war))
            plan += [
                (f"Battle of {next(places)}", f"{day} May {year + step}", campaign) for day in range(1, 5)
            ]
    titles = [title for title, _, _ in plan]
    return [
        event(
            title,
            dates,
            within=parent,
            stated=bool(parent) and chance.random() < stated_share,
            mentions=[other for other in chance.sample(titles, 2) if other != title],
            covers=[child for child, _, above in plan if above == title and chance.random() < 0.5],
        )
        for title, dates, parent in plan
    ]


def predictions(kb):
    """The properties of each predicted edge, by its ends."""
    edges = [edge for edge in event_graph(kb)[1] if edge["type"] == "PREDICTED_SUB_EVENT_OF"]
    by_ends = {(edge["a"], edge["b"]): edge["properties"] for edge in edges}
    assert len(by_ends) == len(edges)
    return by_ends
