"""What the grammar of its sentence says about an event word."""

from itertools import islice

from spacy.tokens import Token

MAIN, DEFINITE = 0, 1  # places in `traits`
CLAUSE = 9  # the traits before this place say how deep in its sentence a word stands


def _words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


_REPORTING = _words(
    "say announce report confirm tell state claim reveal add accord suggest indicate warn show note"
)
_RECENT = _words(
    "today yesterday tonight overnight morning afternoon evening night week weekend "
    "monday tuesday wednesday thursday friday saturday sunday"
)
_OTHER_TIMES = _words(
    "another other previous previously earlier similar last past ago also first since former recent"
)
_MODALS = _words("will would could may might should can must")
_ARCS = _words("ROOT ccomp xcomp advcl conj relcl acl pcomp nsubj nsubjpass dobj pobj compound amod appos")
_TAGS = _words("NN NNS NNP VB VBD VBG VBN VBZ VBP JJ")
_DEEPEST = 8
_WIDEST = 12  # dependents; a table can give one token thousands


def traits(token: Token) -> list[float]:
    """Numbers that describe the token's clause."""
    children = list(islice(token.children, _WIDEST))
    arcs = {child.dep_ for child in children}
    near = {word.lower_ for word in children}
    below = near | {word.lower_ for child in children for word in islice(child.children, _WIDEST)}
    above = list(islice(token.ancestors, _DEEPEST))
    reports = _reports(token)
    main = not reports and all(map(_reports, above)) and token.dep_ in ("ROOT", "ccomp", "xcomp")
    return [
        main,
        not near.isdisjoint(("the", "this", "these")),
        not near.isdisjoint(("a", "an")),
        reports,
        bool(above) and _reports(above[0]),
        len(above) / _DEEPEST,
        sum(word.pos_ == "VERB" and not _reports(word) for word in above) / 3,
        len(above) == 1 and token.dep_.startswith("nsubj"),
        len(above) == 1 and token.dep_ == "dobj",
        min(token.right_edge.i - token.left_edge.i, 30) / 30,
        not near.isdisjoint(_RECENT),
        not below.isdisjoint(_RECENT),
        not below.isdisjoint(_OTHER_TIMES),
        any(len(word) == 4 and word.isdigit() for word in below),
        not near.isdisjoint(_MODALS),
        not near.isdisjoint(("has", "have")),
        "had" in near,
        "to" in near,
        token.head.lower_ in ("after", "following"),
        "after" in near,
        any(child.pos_ == "PROPN" for child in children),
        *(arc in arcs for arc in ("neg", "nsubj", "nsubjpass", "dobj", "xcomp", "ccomp", "poss", "prep")),
        *(token.dep_ == arc for arc in _ARCS),
        *(token.tag_ == tag for tag in _TAGS),
    ]


def categories(token: Token) -> list[str]:
    """The words and labels that the ranker learns one by one."""
    governor = token.head.head if token.dep_ in ("pobj", "pcomp") else token.head
    return [
        token.lemma_.lower(),
        f"{token.dep_} {token.head.lemma_.lower()}",
        f"{token.dep_} {governor.dep_} {token.pos_}",
        next((child.lower_ for child in token.lefts if child.dep_ in ("det", "aux")), ""),
    ]


def _reports(token: Token) -> bool:
    return token.pos_ == "VERB" and token.lemma_.lower() in _REPORTING
