"""Who did what to whom, where and when: dependency arguments in place of semantic roles."""

from typing import NamedTuple

from spacy.tokens import Token

_SHARES_SUBJECT = frozenset(["xcomp", "conj", "advcl", "acomp", "pcomp", "prep"])
_AGENTS = frozenset(["nsubj", "poss", "csubj"])
_PATIENTS = frozenset(["dobj", "nsubjpass", "attr", "oprd", "dative", "xcomp", "ccomp"])
_MODIFIERS = frozenset(["amod", "compound", "nummod", "nmod"])
_CIRCUMSTANCES = frozenset(["npadvmod", "advmod", "appos"])
_WIDEST_PHRASE = 8  # dependents; tables and lists can give a token thousands


class Arguments(NamedTuple):
    """The content words around an event's head, by role."""

    agent: list[Token]
    patient: list[Token]
    circumstances: list[Token]
    modifiers: list[Token]


def arguments(head: Token) -> Arguments:
    """The arguments of a verb or an event noun, with the subject that it inherits."""
    found = Arguments([], [], [], [])
    for child in head.children:
        if child.dep_ in _AGENTS:
            found.agent.extend(_phrase(child))
        elif child.dep_ in _PATIENTS:
            found.patient.extend(_phrase(child))
        elif child.dep_ in _MODIFIERS:
            found.modifiers.extend(_phrase(child))
        elif child.dep_ in _CIRCUMSTANCES:
            found.circumstances.extend(_phrase(child))
        elif child.dep_ in ("prep", "agent"):
            role = {"by": found.agent, "of": found.patient}.get(child.lower_, found.circumstances)
            role.extend(word for target in child.rights for word in _phrase(target))
    if not found.agent:
        owner = _inherited_subject(head)
        if owner is not None:
            (found.patient if head.tag_ == "VBN" else found.agent).extend(_phrase(owner))
    return found


def _inherited_subject(head: Token) -> Token | None:
    if head.dep_ in ("relcl", "acl", "amod"):
        return head.head
    for _ in range(3):
        if head.dep_ not in _SHARES_SUBJECT:
            break
        head = head.head
        for child in head.lefts:
            if child.dep_.startswith("nsubj"):
                return child
    return None


def _phrase(head: Token) -> list[Token]:
    if head.tag_ in ("WDT", "WP") and head.head.dep_ == "relcl":
        head = head.head.head
    dependents = [child for child in head.children if child.dep_ in _MODIFIERS or child.dep_ == "appos"]
    return [word for word in (head, *dependents[:_WIDEST_PHRASE]) if word.pos_ not in ("PRON", "SPACE")]
