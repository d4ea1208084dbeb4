"""Tells from its name alone whether something is an event, and of what kind.

A name is judged by its head noun: "Battle of Arn" and "1942 Arn raid" are events, "Arn War Memorial" is not.
"""

import re
from functools import lru_cache

# Head nouns in the singular. Those marked "?" also name other things ("Arn Open", "Crystal Storm"), and
# count only beside a year or an ordinal, or in a pattern such as "Fall of Arn".
_HEADS_BY_KIND = {
    "war": "war crusade conflict insurgency hostilities intifada jihad reconquista emergency? troubles?",
    "campaign": "campaign offensive counteroffensive counter-offensive invasion conquest expedition "
    "intervention incursion occupation blockade theatre? theater? front? pacification reconquest blitz",
    "battle": "battle siege skirmish clash ambush raid bombardment shelling assault counterattack "
    "counter-attack action? engagement? capture? sack? fall? landing? defeat? pursuit? defence? defense? "
    "relief? storming recapture liberation? retreat? sinking scuttling fight? combat? pocket? standoff "
    "convoy? surrender capitulation",
    "operation": "operation? evacuation airlift withdrawal? exercise?",
    "attack": "attack bombing shooting massacre assassination hijacking kidnapping abduction murder "
    "killing stabbing genocide pogrom lynching airstrike shootout shootdown robbery heist cyberattack "
    "arson holocaust poisoning execution? purge atrocity ramming",
    "uprising": "uprising revolt rebellion revolution mutiny insurrection coup putsch rising? plot? "
    "conspiracy?",
    "protest": "protest riot strike demonstration unrest boycott sit-in disturbance march? violence? "
    "crackdown lockout",
    "crisis": "crisis scandal affair controversy? dispute? recession panic? depression? confrontation",
    "storm": "hurricane typhoon cyclone tornado blizzard storm? nor'easter derecho windstorm snowstorm "
    "hailstorm superstorm gale?",
    "storm season": "",
    "earthquake": "earthquake tsunami",
    "disaster": "disaster flood flooding eruption wildfire bushfire fire? famine drought landslide "
    "mudslide avalanche heatwave spill blackout infestation catastrophe tragedy? smog",
    "epidemic": "epidemic pandemic outbreak plague?",
    "accident": "accident crash collision derailment explosion wreck? shipwreck? collapse? stampede crush?",
    "election": "election by-election referendum plebiscite primary? caucus? conclave",
    "sport": "championship? tournament? olympics? paralympics? olympiad? playoff? play-off? cup? final? "
    "semi-final game? match? race? prix? open? bowl? marathon? derby? regatta? qualification? qualifier? "
    "qualifying? league? series? trophy? classic? masters? draft? tour? stage? round? season? rally? "
    "test? universiade?",
    "summit": "summit? conference? congress? convention? talks negotiation? synod? council? meeting?",
    "ceremony": "ceremony inauguration coronation wedding? funeral? jubilee? parade? awards? celebration?",
    "festival": "festival? exposition? expo? exhibition? fair? contest? pageant?",
    "trial": "trial? impeachment",
    "concert": "concert?",
    "spaceflight": "spaceflight",
    "event": "incident annexation partition? dissolution? deportation expulsion eclipse? death? "
    "disappearance? unification reunification breakup? secession? escape? visit? exodus? event? rescue? "
    "crossing? speech? mission?",
}
KINDS = tuple(_HEADS_BY_KIND)
_HEADS = {
    head.rstrip("?"): (kind, not head.endswith("?"))
    for kind, heads in _HEADS_BY_KIND.items()
    for head in heads.split()
}
_PLURALS = {re.sub(r"(?<=[^e])y$", "ie", re.sub(r"(?<=[cs]h)$", "e", head)) + "s": head for head in _HEADS}
_PLURALS["crises"] = "crisis"
PLURAL_NOUNS = frozenset(_PLURALS)
# "Battle of Arn" and the like: doubtful heads that name an event when "of", "at" or "off" follows.
_SURE_BEFORE_OF = re.compile(
    "action|capture|sack|fall|landing|defence|defense|relief|liberation|retreat|pursuit|execution|partition|"
    "dissolution|death|disappearance|breakup|trial|wedding|funeral|panic|plague|synod|collapse|combat|rising|"
    "fire|storm"
)

_QUALIFIER = re.compile(r" \(([^()]*+)\)$")
_PREPOSITION = re.compile(
    r" (of|in|at|on|off|against|during|to|for|from|between|near|over|by|into|after|before|following|under|"
    r"across|along|around|involving|with|since|within)(?= )|[,:]| [–-] "
)
_DATED = re.compile(
    r"\b(?:1\d{3}|20\d\d)(?!\d)|\b\d+ BC|\b\d+(?:st|nd|rd|th)\b|\b[IVXL]{2,}\b|^(?:First|Second|Third) "
)
_NUMBERING = re.compile(r"\d[\d–/-]*|BCE?|AD|[IVXL]+|[A-H]|One|Two|[Gg]roup|d'[eé]tat|attempts?|phase")
_PLACE_FIRST = re.compile(r"\b(?:Gulf|Bay|Sea|Straits?|Isle|Cape|Port)$")
_NOT_EVENT = re.compile(
    r"(?:Lists?|Timelines?|Outline|Index|History|Historiography|Glossary|Bibliography|Chronology|Order|"
    r"Casualties|Causes|Origins|Effects|Impact|Aftermath|Reactions?|Opposition|Results) (?:of|to) |\d+s? in "
)
# "Civil war" and "School shooting" are kinds of event, as Wikipedia's lower case shows.
_CONCEPT = re.compile(
    r"(?:Civil|Proxy|Guerrilla|World|Cold|Total|Naval|Aerial|Nuclear|Trade|Religious|Colonial|Ethnic|Race|"
    r"Military|Armed|Frozen|Tropical|Extratropical|Mass|School|Suicide|Terrorist|Chemical|Strategic|General|"
    r"Hunger|Primary|Presidential|Local|Natural|Financial|Political|Aviation|Traffic|Flash|Air|Drone|Dust|"
    r"Winter|Ice|Heat|Tornado|Volcanic|Oil) [a-z]+$|Star Wars$"
)
_WORK_OR_THING = re.compile(
    r"\b(?:film|novel|book|album|song|EP|band|game|series|play|opera|musical|episode|comics?|painting|poem|"
    r"magazine|disambiguation|ship|horse|wrestler|company|character|miniseries|sculpture|TV|law|politics|"
    r"military|warfare|surname|name)$"
)
_SEASON = re.compile(r".* [Ss]eason(?: \d+)?")
_OF_A_LEAGUE = re.compile(
    r"League|Liga|Division|Championship|Series|Cup|Formula|Grand Prix|Tour|NCAA|\b[A-Z]{3,4}(?<!FC) season|"
    r"hurricane|typhoon|cyclone|storm|monsoon|tornado|fire"
)
_NAMED_PATTERNS = tuple(
    (re.compile(pattern), kind)
    for pattern, kind in (
        (r"^(?:Operations? [A-Z0-9]|Unternehmen |Case (?:Blue|White|Yellow|Red|Anton)$)", "operation"),
        (r"^\d.* (?:hurricane|typhoon|cyclone|windstorm|storm|monsoon|tornado) seasons?\b", "storm season"),
        (r"\b(?:wildfire|bushfire|fire) seasons?\b", "disaster"),
        (r"\b[Tt]ornado outbreak|\b(?:winter|ice|dust) storm\b|\bstorm complex\b", "storm"),
        (r"^(?:\w+ ){0,3}(?:Hurricane|Typhoon|Cyclone|(?:[Tt]ropical|Cyclonic|Winter) (?:Storm|Depression)) "
         r"[A-Z0-9][\w–-]*$", "storm"),
        (r"\b(?:heat|cold) wave\b", "disaster"),
        (r"\w Flight \d+[A-Z]?$", "accident"),
        (r"\b(?:air|missile|drone) strikes?\b", "attack"),
        (r"^Convoys? [A-Z]{1,4}[ -]?\d", "battle"),
        (r"^(?:Eastern|Western|Italian|Macedonian|Balkans?|Caucasus|Yugoslav) Front$|"
         r"\w [Tt]heat(?:re|er)s? of .*War|(?:Pacific|European|East|African) [Tt]heat(?:re|er)$",
         "campaign"),
        (r"^(?:Super Bowl|WrestleMania|UFC) [\dIVXL]+\b| at the \d{4} .*(?:lympics|Games|Championships)\b",
         "sport"),
        (r"^(?:Arab Spring|Arab Winter|Prague Spring|Euromaidan)$", "protest"),
        (r"^(?:The Troubles|Quasi-War|Malayan Emergency|Scramble for Africa)$", "war"),
        (r"(?:\b[Rr]esistance (?:movements? )?(?:during|in)|^Spillover of) .*\b[Ww]ar\b", "war"),
        (r"^Great Depression$", "crisis"),
    )
)  # fmt: skip


def reads_as_event(title: str) -> bool:
    """Whether a title names an event rather than a person, place, period, list or work."""
    return _reading(title)[1]


def kind_of_name(title: str) -> str:
    """The kind of event that a title suggests, one of `KINDS`; "event" if it suggests none."""
    return _reading(title)[0] or "event"


def is_dated(title: str) -> bool:
    """Whether a title picks out one of a series by a year, an ordinal or a Roman numeral."""
    return bool(_DATED.search(title.replace("World War I", "")))


def kind_of_noun(word: str) -> str | None:
    """The kind of event that a noun can name, in the singular or plural."""
    head = _singular(word.lower())
    return _HEADS[head][0] if head else None


def is_sure_noun(word: str) -> bool:
    """Whether a noun names nothing but events."""
    head = _singular(word.lower())
    return bool(head and _HEADS[head][1])


def has_event_head(title: str) -> bool:
    """Whether a title could name an event, going by its head noun."""
    return _reading(title)[0] is not None


def _singular(word: str) -> str | None:
    return word if word in _HEADS else _PLURALS.get(word)


@lru_cache(maxsize=4096)
def _reading(title: str) -> tuple[str | None, bool]:
    """The kind that the head noun suggests, and whether the name is surely an event's."""
    qualifier = _QUALIFIER.search(title)
    name = (title[: qualifier.start()] if qualifier else title)[:255]
    if _NOT_EVENT.match(name) or _CONCEPT.match(title) or (qualifier and _WORK_OR_THING.search(qualifier[1])):
        return None, False
    if _SEASON.fullmatch(name) and not _OF_A_LEAGUE.search(name):
        return None, False  # that of a club or a television series
    for pattern, kind in _NAMED_PATTERNS:
        if pattern.search(name):
            return kind, True
    preposition = _PREPOSITION.search(name)
    joiner = preposition[1] if preposition else None
    phrase = name[: preposition.start()] if preposition else name
    noun = _last_noun(phrase)
    if joiner == "of" and not _singular(noun.lower()) and not _PREPOSITION.search(name, len(phrase) + 3):
        # "Gulf of Arn incident": the head comes last. In capitals it may be what the thing is named after.
        noun, joiner = _last_noun(name), None
        names_a_place = name[len(phrase) + 4 :].removeprefix("the ")[:1].isupper()
        if not names_a_place or not (noun.islower() or _PLACE_FIRST.search(phrase)):
            return None, False
    elif preposition and preposition[0] == "," and not _singular(noun.lower()) and _last_noun(name).islower():
        noun = _last_noun(name)  # "2006 Arn, Vale shooting"
    head = _singular(noun.lower())
    if head is None:
        return None, False
    kind, sure = _HEADS[head]
    if name.removeprefix("The ") == noun and not is_dated(title):
        return kind, noun in ("Holocaust", "Blitz", "Reconquista", "Crusades")
    if is_dated(title) or (qualifier and "War" in qualifier[1]):
        return kind, True
    if noun.lower() != head and (noun.islower() or noun == phrase):
        # "Arn's wars" is a ruler's career and "Shootings in Arnland" a topic.
        is_topic = joiner in ("in", "by") and kind not in ("war", "campaign", "uprising")
        sure = sure and not is_topic and not phrase.endswith(f"'s {noun}")
    return kind, sure or (
        joiner in ("of", "at", "off", "on", "from") and bool(_SURE_BEFORE_OF.fullmatch(head))
    )


def _last_noun(phrase: str) -> str:
    """The last word before any numbering: "War" in "World War II", "Cup" in "1966 World Cup Group 3"."""
    words = phrase.split()
    while words and _NUMBERING.fullmatch(words[-1]):
        words.pop()
    return words[-1] if words else ""
