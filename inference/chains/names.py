"""Proper names of events, such as "Battle of Midway". The corpora have too few to learn them from."""

from spacy.tokens import Token

from eventkb.event_names import is_sure_noun, kind_of_noun, reads_as_event
from eventkb.inference.chains.parsing import Parse

Name = frozenset[str]

_LONGEST_NAME = 6  # words on each side of the head
_NOT_STORMS = frozenset(["Center", "Centre", "Advisory", "Warning", "Watch"])  # after "Hurricane"
_NUMBERS = {"first": "1", "i": "1", "one": "1", "second": "2", "ii": "2", "two": "2"}


def event_name(parse: Parse, index: int) -> Name | None:
    """The words that tell the event apart, if the token heads an event's name."""
    token = parse.tokens[index]
    if not (parse.kinds[index] and token.is_title):
        return None
    doc = token.doc

    def edge(place: int, step: int) -> int:
        """The last word of the run of capitalised words that goes on from `place`."""
        for _ in range(_LONGEST_NAME):
            ahead = place + step
            ahead += step * (0 < ahead < len(doc) - 1 and doc[ahead].text == "-")
            if not 0 <= ahead < len(doc) or not (doc[ahead].text[0].isupper() or doc[ahead].is_digit):
                break
            if doc[ahead].is_stop and doc[ahead].lower_ not in _NUMBERS:
                break
            place = ahead
        return place

    first, last = edge(token.i, -1), edge(token.i, 1)
    if any(parse.kinds[index + 1 : index + 1 + last - token.i]) or doc[last].text in _NOT_STORMS:
        return None
    longest = last
    if doc[last + 1 : last + 2].text == "of":
        joint = last + 1 + (doc[last + 2 : last + 3].text == "the")
        longest = end if (end := edge(joint, 1)) > joint else last
    if first == longest:
        return frozenset() if is_sure_noun(token.text) and not token.is_sent_start else None
    # Shorter readings serve "Hurricane Flora of 1963" and "the World War II Battle of Singapore".
    for name in (doc[first : longest + 1], doc[first : last + 1], doc[token.i : longest + 1]):
        if len(name) > 1 and reads_as_event(name.text.rstrip(".")):
            words = (word.lower_.rstrip(".") for word in name if word.text not in ("of", "the", "-"))
            return frozenset(_NUMBERS.get(word, word) for word in words if not kind_of_noun(word))
    return None


def within_name(token: Token) -> bool:
    """Whether a word only modifies a longer proper name, as in "National Hurricane Center"."""
    return token.is_title and not token.is_sent_start and token.dep_ == "compound" and token.head.is_title


def differ(first: Name, second: Name) -> bool:
    """Whether two names cannot be a longer and a shorter form of one."""
    return not (first <= second or second <= first)
