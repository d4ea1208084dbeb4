"""Measures how far two articles suggest that one event, the child, is part of the other, the parent."""

import math
from collections.abc import Sequence

from eventkb.inference.subevents.profiles import Profile, Span, log_days, phrase
from eventkb.pages import LEAD_SECTION
from eventkb.pairs import PlacedLink

Features = dict[str, float]

# The trees may use these one way only, which keeps them from learning one subject's accidents.
_FOR = (
    "_inside",
    "_holds_parent",
    "child_summary_",
    "child_category_",
    "up_count",
    "up_lead",
    "up_opening",
    "up_earliness",
    "down_count",
    "down_hatnote",
    "size_ratio",
    "dates_ratio",
    "breadth_step",
)
_AGAINST = (
    "_outside",
    "_gap",
    "_holds_child",
    "_other_numbers",
    "parent_category_is",
    "parent_category_names",
    "up_hatnote",
)


def trend(name: str) -> int:
    """1 if more of a feature can only speak for "part of", -1 if only against, else 0."""
    return any(part in name for part in _FOR) - any(part in name for part in _AGAINST)


def reads_a_title(name: str) -> bool:
    return name.startswith("title_") or any(
        part in name for part in ("_summary_", "_category", "_link_named")
    )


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
        **_likeness("targets", child.targets, parent.targets),
        **_likeness("proper_names", child.proper_names, parent.proper_names),
        **_likeness("categories", child.categories, parent.categories),
        **_likeness("category_words", child.category_words, parent.category_words),
        "child_size": math.log1p(len(child.targets)),
        "parent_size": math.log1p(len(parent.targets)),
        "size_ratio": math.log((1 + len(parent.targets)) / (1 + len(child.targets))),
    }


def _dates(name: str, child: Span | None, parent: Span | None) -> Features:
    inside = outside = covered = ratio = disjoint = 0.0
    if child and parent:
        shared = max(0, min(child[1], parent[1]) - max(child[0], parent[0]) + 1)
        inside, covered = shared / (child[1] - child[0] + 1), shared / (parent[1] - parent[0] + 1)
        outside = math.log1p(max(0, parent[0] - child[0], child[1] - parent[1]))
        ratio = log_days(parent) - log_days(child)
        disjoint = math.log1p(max(0, parent[0] - child[1], child[0] - parent[1]))
    return {
        f"{name}_known": bool(child and parent),
        f"{name}_inside": inside,
        f"{name}_outside": outside,
        f"{name}_covered": covered,
        f"{name}_gap": disjoint,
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
        "title_breadth_step": parent.breadth - child.breadth,
    }


def _naming(side: str, page: Profile, other: Profile, links: Sequence[PlacedLink]) -> Features:
    """Where one article names the other event, with or without a link."""
    names = [other.name, *other.other_names]
    in_summary = page.summary.replace(page.name, " ", 1) if other.name not in page.name else page.summary
    own_category = page.name in page.categories or page.title in page.categories
    return {
        f"{side}_summary_names": any(name in in_summary for name in names),
        f"{side}_summary_words": sum(f" {w} " in page.summary for w in other.words)
        / max(1, len(other.words)),
        f"{side}_category_is": other.name in page.categories or other.title in page.categories,
        f"{side}_category_names": math.log1p(max(page.category_text.count(name) for name in names)),
        f"{side}_category_words": len(other.words & page.category_words) / max(1, len(other.words)),
        f"{side}_has_category": own_category,
        f"{side}_link_named": any(phrase(link.sentence[link.start : link.end]) in names for link in links),
    }


def _links(direction: str, links: Sequence[PlacedLink], page: Profile) -> Features:
    first = links[0].position if links else None
    return {
        f"{direction}_count": math.log1p(len(links)),
        f"{direction}_lead": any(link.section == LEAD_SECTION and link.kind == "prose" for link in links),
        f"{direction}_opening": any(
            link.section == LEAD_SECTION and page.summary.startswith(phrase(link.sentence[:60])[:30])
            for link in links
        ),
        f"{direction}_earliness": 0 if first is None else 1 / math.log2(2 + first),
        f"{direction}_hatnote": any(
            link.kind == "hatnote" and link.section != LEAD_SECTION for link in links
        ),
        f"{direction}_list": any(link.kind == "list" for link in links),
    }


def _likeness(name: str, child: frozenset[object], parent: frozenset[object]) -> Features:
    shared = len(child & parent)
    return {f"{name}_of_child": shared / (1 + len(child)), f"{name}_of_parent": shared / (1 + len(parent))}
