"""Measures how far two articles suggest that one event, the child, is part of the other, the parent."""

import math
import re
from collections.abc import Sequence

from eventkb.inference.subevents.cues import cue, is_in_the_story, says_one_of, says_part_of, without_asides
from eventkb.inference.subevents.profiles import Profile, Span, log_days, phrase, stems
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import PlacedLink

Features = dict[str, float]

_COMPARED = (
    "targets",
    "lead_targets",
    "event_targets",
    "setting",
    "proper_names",
    "categories",
    "category_words",
)
# What leads up to an event or follows from it is named after it, yet is no part of it.
_BESIDE = stems(
    "qualification qualifying qualifiers preliminary bids preparations prelude origins warm torch draw "
    "aftermath effects impact reactions responses legacy anniversary protests boycott controversies "
    "trials inquiry"
)
# Within a name, these make another contest of it: the 2031 Arn Women's Cup is no part of the 2031 Arn Cup.
_OTHER_ENTRANTS = stems("women frauen ladies junior youth under u club amateur")
# An event of one field may happen during one of another, but is hardly ever part of it.
_FIELDS = {
    **dict.fromkeys(("war", "campaign", "battle"), "war"),
    **dict.fromkeys(("storm", "storm season", "earthquake"), "nature"),
    **{kind: kind for kind in ("epidemic", "sport", "election", "summit", "festival")},
}
_ORDINALS = " second ", " third ", " fourth "  # the Second Battle of Arn is no part of the Battle of Arn
_TITLED = re.compile("^title_|^(child|parent)_(heading|summary|category|has_category|link_named)")


def reads_a_title(name: str) -> bool:
    """Whether a feature looks at the title of either event of the pair."""
    return bool(_TITLED.search(name))


def pair_features(
    a: Profile, b: Profile, a_to_b: Sequence[PlacedLink], b_to_a: Sequence[PlacedLink]
) -> tuple[Features, Features]:
    """The features for "a is part of b", and those for the reverse."""
    of_a, of_b = _view(a, b, a_to_b), _view(b, a, b_to_a)
    return _features(a, b, of_a, of_b), _features(b, a, of_b, of_a)


def _features(child: Profile, parent: Profile, up: Features, down: Features) -> Features:
    return {
        **_dates("dates", child.span, parent.span),
        **_dates("prose_dates", child.prose_span, parent.prose_span),
        "dated_by_infobox": child.dated_by_infobox + parent.dated_by_infobox,
        "military": child.military or parent.military,
        **_titles(child, parent),
        **{f"child_{name}": value for name, value in up.items()},
        **{f"parent_{name}": value for name, value in down.items()},
        "size_ratio": math.log((1 + len(parent.targets)) / (1 + len(child.targets))),
        "events_ratio": math.log((1 + len(parent.event_targets)) / (1 + len(child.event_targets))),
    }


def _dates(name: str, child: Span | None, parent: Span | None) -> Features:
    inside = outside = covered = ratio = gap = 0.0
    if child and parent:
        shared = max(0, min(child[1], parent[1]) - max(child[0], parent[0]) + 1)
        inside, covered = shared / (child[1] - child[0] + 1), shared / (parent[1] - parent[0] + 1)
        outside = math.log1p(max(0, parent[0] - child[0], child[1] - parent[1]))
        ratio = log_days(parent) - log_days(child)
        gap = math.log1p(max(0, parent[0] - child[1], child[0] - parent[1]))
    return {
        f"{name}_known": bool(child and parent),
        f"{name}_inside": inside,
        f"{name}_outside": outside,
        f"{name}_covered": covered,
        f"{name}_gap": gap,
        f"{name}_ratio": ratio,
        f"{name}_child": log_days(child) if child else 0,
        f"{name}_parent": log_days(parent) if parent else 0,
    }


def _titles(child: Profile, parent: Profile) -> Features:
    shared = len(child.words & parent.words)
    return {
        "title_holds_parent": _holds(child, parent),
        "title_holds_child": _holds(parent, child),
        "title_named_after_parent": _is_named_after(child, parent),
        "title_parent_theatre": parent.theatre,
        "title_share_of_parent": shared / max(1, len(parent.words)),
        "title_share_of_child": shared / max(1, len(child.words)),
        "title_other_field": len({_FIELDS.get(child.head), _FIELDS.get(parent.head)} - {None}) == 2,
        "title_same_head": child.head == parent.head,
        "title_other_numbers": bool(child.numbers - parent.numbers and parent.numbers - child.numbers),
        "title_child_breadth": child.breadth,
        "title_parent_breadth": parent.breadth,
        "title_breadth_ratio": parent.breadth - child.breadth,
    }


def _holds(longer: Profile, shorter: Profile) -> bool:
    """Whether a title has all the words of another, and more that may name a part of it."""
    added = longer.words - shorter.words
    if (
        not shorter.words < longer.words
        or not added.isdisjoint(_BESIDE)
        or longer.title.startswith(_ORDINALS)
    ):
        return False
    return shorter.stemmed_title in longer.stemmed_title or added.isdisjoint(_OTHER_ENTRANTS)


def _is_named_after(child: Profile, parent: Profile) -> bool:
    """As "2031 Arn Cup final" is after "2031 Arn Cup", unless its dates say otherwise."""
    if parent.stemmed_title not in child.stemmed_title or not _holds(child, parent):
        return False
    if not (child.span and parent.span) or child.year_only:
        return True
    return parent.span[0] <= child.span[0] and child.span[1] <= parent.span[1]


def _view(page: Profile, other: Profile, links: Sequence[PlacedLink]) -> Features:
    """What one article says of the other event, whichever is the child."""
    return _naming(page, other, links) | _links(links, page) | _scope(page, other) | _likeness(page, other)


def _naming(page: Profile, other: Profile, links: Sequence[PlacedLink]) -> Features:
    """Where one article names the other event, with or without a link."""
    names = [other.name, *other.other_names]
    summary = page.summary if other.name in page.name else page.summary.replace(page.name, " ", 1)
    words = max(1, len(other.words))
    headings = [stems(phrase(link.subsection or link.section)) for link in links]
    return {
        "heading_words": max((len(other.words & one) / max(1, len(one)) for one in headings), default=0),
        "summary_names": any(name in summary for name in names),
        "summary_words": sum(f" {word}" in page.summary for word in other.words) / words,
        "category_is": other.name in page.categories or other.title in page.categories,
        "category_names": math.log1p(max(map(page.category_text.count, names))),
        "category_words": len(other.words & page.category_words) / words,
        "has_category": page.name in page.categories or page.title in page.categories,
        "link_named": any(phrase(link.sentence[link.start : link.end]) in names for link in links),
    }


def _links(links: Sequence[PlacedLink], page: Profile) -> Features:
    cues = list(map(cue, links))
    links = [link for link, hint in zip(links, cues, strict=True) if hint >= 0]
    lead = [link for link in links if link.section == LEAD_SECTION and link.kind == "prose"]
    story = [link for link in links if is_in_the_story(link.section)]
    return {
        "link_cue_within": 1 in cues,
        "link_cue_apart": cues.count(-1) / max(1, len(cues)),
        "link_count": math.log1p(len(links)),
        "link_lead": bool(lead),
        "link_opening": bool(lead)
        and page.summary.startswith(phrase(without_asides(lead[0].sentence[:200]))[:30]),
        "link_earliness": 1 / math.log2(2 + links[0].position) if links else 0,
        "link_hatnote": any(link.kind == "hatnote" and link.section != LEAD_SECTION for link in links),
        "link_part_of": any(map(says_part_of, links)),
        "link_one_of": any(map(says_one_of, lead)),
        "link_story": bool(story),
        "link_main": any(link.kind == "hatnote" and link.sentence.startswith("Main") for link in story),
        "link_list": any(link.kind == "list" for link in links),
    }


def _scope(page: Profile, other: Profile) -> Features:
    """How much an article covers, and how much of its lead the other one covers too."""
    lead_events = page.lead_targets & page.event_targets
    return {
        "size": math.log1p(len(page.targets)),
        "events": math.log1p(len(page.event_targets)),
        "event_share": len(page.event_targets) / (5 + len(page.targets)),
        "lead_events": math.log1p(len(lead_events)),
        "lead_events_covered": len(lead_events & other.targets) / (1 + len(lead_events)),
        "topics": math.log1p(len(page.topics)),
        "events_among_topics": math.log1p(len(page.event_targets & other.topics)),
        "setting": math.log1p(len(page.setting)),
        "setting_among_topics": not page.setting.isdisjoint(other.topics),
        "lead_covered": len(page.lead_targets & other.targets) / (1 + len(page.lead_targets)),
    }


def _likeness(page: Profile, other: Profile) -> Features:
    """The share of what one article has that the other has too."""
    sets = ((name, getattr(page, name), getattr(other, name)) for name in _COMPARED)
    return {f"shared_{name}": len(own & others) / (1 + len(own)) for name, own, others in sets}
