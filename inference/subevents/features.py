"""Measures how far two articles suggest that one event, the child, is part of the other, the parent."""

import math
import re
from collections.abc import Sequence

from eventkb.inference.subevents.cues import cue, without_asides
from eventkb.inference.subevents.profiles import Profile, Span, log_days, phrase
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import PlacedLink

Features = dict[str, float]

# The trees may use these one way only, which keeps them from learning one subject's accidents.
_FOR = re.compile(
    "_inside|_ratio|holds_parent|child_(summary|category)_|up_(count|cue_within|lead|opening|earliness)|down_(count|hatnote)"
)
_AGAINST = re.compile("_outside|_gap|up_cue_apart|holds_child|other_numbers|parent_category_(is|names)")
_TITLED = re.compile("^title_|^(child|parent)_(summary|category|has_category|link_named)")


def trend(name: str) -> int:
    """1 if more of a feature can only speak for "part of", -1 if only against, else 0."""
    return bool(_FOR.search(name)) - bool(_AGAINST.search(name))


def reads_a_title(name: str) -> bool:
    """Whether a feature looks at the title of either event of the pair."""
    return bool(_TITLED.search(name))


def pair_features(
    child: Profile, parent: Profile, up: Sequence[PlacedLink], down: Sequence[PlacedLink]
) -> Features:
    """`up` are the child's links to the parent, and `down` the parent's to the child."""
    return {
        **_dates("dates", child.span, parent.span),
        **_dates("prose_dates", child.prose_span, parent.prose_span),
        "dated_by_infobox": child.dated_by_infobox + parent.dated_by_infobox,
        **_titles(child, parent),
        **_naming("child", child, parent, up),
        **_naming("parent", parent, child, down),
        **_links("up", up, child),
        **_links("down", down, parent),
        **_scope("child", child, parent),
        **_scope("parent", parent, child),
        **_likeness("targets", child.targets, parent.targets),
        **_likeness("lead_targets", child.lead_targets, parent.lead_targets),
        **_likeness("event_targets", child.event_targets, parent.event_targets),
        **_likeness("proper_names", child.proper_names, parent.proper_names),
        **_likeness("categories", child.categories, parent.categories),
        **_likeness("category_words", child.category_words, parent.category_words),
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
        "title_holds_parent": parent.words < child.words,
        "title_holds_child": child.words < parent.words,
        "title_share_of_parent": shared / max(1, len(parent.words)),
        "title_share_of_child": shared / max(1, len(child.words)),
        "title_same_head": child.head == parent.head,
        "title_other_numbers": bool(child.numbers - parent.numbers and parent.numbers - child.numbers),
        "title_child_breadth": child.breadth,
        "title_parent_breadth": parent.breadth,
        "title_breadth_ratio": parent.breadth - child.breadth,
    }


def _naming(side: str, page: Profile, other: Profile, links: Sequence[PlacedLink]) -> Features:
    """Where one article names the other event, with or without a link."""
    names = [other.name, *other.other_names]
    summary = page.summary if other.name in page.name else page.summary.replace(page.name, " ", 1)
    words = max(1, len(other.words))
    return {
        f"{side}_summary_names": any(name in summary for name in names),
        f"{side}_summary_words": sum(f" {word}" in page.summary for word in other.words) / words,
        f"{side}_category_is": other.name in page.categories or other.title in page.categories,
        f"{side}_category_names": math.log1p(max(map(page.category_text.count, names))),
        f"{side}_category_words": len(other.words & page.category_words) / words,
        f"{side}_has_category": page.name in page.categories or page.title in page.categories,
        f"{side}_link_named": any(phrase(link.sentence[link.start : link.end]) in names for link in links),
    }


def _links(way: str, links: Sequence[PlacedLink], page: Profile) -> Features:
    cues = list(map(cue, links))
    links = [link for link, hint in zip(links, cues, strict=True) if hint >= 0]
    lead = [link for link in links if link.section == LEAD_SECTION and link.kind == "prose"]
    return {
        f"{way}_cue_within": 1 in cues,
        f"{way}_cue_apart": cues.count(-1) / max(1, len(cues)),
        f"{way}_count": math.log1p(len(links)),
        f"{way}_lead": bool(lead),
        f"{way}_opening": bool(lead)
        and page.summary.startswith(phrase(without_asides(lead[0].sentence[:200]))[:30]),
        f"{way}_earliness": 1 / math.log2(2 + links[0].position) if links else 0,
        f"{way}_hatnote": any(link.kind == "hatnote" and link.section != LEAD_SECTION for link in links),
        f"{way}_list": any(link.kind == "list" for link in links),
    }


def _scope(side: str, page: Profile, other: Profile) -> Features:
    """How much an article covers, and how much of its lead the other one covers too."""
    lead_events = page.lead_targets & page.event_targets
    return {
        f"{side}_size": math.log1p(len(page.targets)),
        f"{side}_events": math.log1p(len(page.event_targets)),
        f"{side}_event_share": len(page.event_targets) / (5 + len(page.targets)),
        f"{side}_lead_events": math.log1p(len(lead_events)),
        f"{side}_lead_events_covered": len(lead_events & other.targets) / (1 + len(lead_events)),
        f"{side}_lead_covered": len(page.lead_targets & other.targets) / (1 + len(page.lead_targets)),
    }


def _likeness(name: str, child: frozenset[object], parent: frozenset[object]) -> Features:
    shared = len(child & parent)
    return {f"{name}_of_child": shared / (1 + len(child)), f"{name}_of_parent": shared / (1 + len(parent))}
