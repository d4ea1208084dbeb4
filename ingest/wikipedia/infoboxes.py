"""Which infoboxes describe events, and what they say about dates, place and parents."""

import re
from collections.abc import Iterator
from functools import lru_cache

from eventkb.date_text import parse_dates
from eventkb.dates import DateSpan
from eventkb.event_names import KINDS, is_dated, reads_as_event
from eventkb.ingest.wikipedia.content import Field, Infobox, article_title

MAX_FIELD_CHARS = 2000
MAX_PLACE_CHARS = 200

# Template names without "Infobox", by the kind of event that they give. The first match counts.
_KIND_BY_NAME = {
    "battle": r"(?:military |armed )?(?:conflict|battle|engagement|siege)s?|war|battlebox|warbox",
    "operation": r"(?:military |law enforcement )?(?:operation|exercise)|operational plan|"
    r"nuclear (?:weapons? )?test(?: series)?",
    "attack": r"(?:civilian |terrorist |military |cyber ?)?attacks?|massacre|mass (?:murder|shooting)|"
    r"(?:school )?shooting|bombing|genocide|holocaust event",
    "protest": r"civil (?:conflict|unrest|disturbance)|protests?|riot|strike|demonstration",
    "uprising": r"uprising|revolution|rebellion|coup(?: d'[eé]tat)?",
    "storm season": r"(?:hurricane|typhoon|(?:tropical )?cyclone|tornado|winter|windstorm) (?:season|year).*",
    "storm": r"hurricane(?: impact)?|typhoon|(?:tropical |extratropical )?cyclone|"
    r"(?:winter |wind|ice )?storm|blizzard|tornado.*|weather event|derecho",
    "earthquake": r"earthquakes?|tsunami",
    "disaster": r"floods?|(?:wild|bush)?fires?(?: season)?|(?:volcanic )?eruption|oil spill|famine|drought|"
    r"heat (?:wave|event)|(?:natural )?disaster|landslide|avalanche|power outage",
    "epidemic": r"(?:disease )?outbreak|pandemic|epidemic",
    "accident": r"(?:.* )?(?:accident|occurrence|crash|collision|explosion)s?|(?:air\w+|aviation) incident",
    "election": r"(?:.* )?(?:by-)?elections?|.*referendum|(?:papal )?conclave",
    "summit": r"summit(?: meeting)?|(?:national )?political convention|(?:ecumenical )?council of bishops|"
    r"ecumenical council|party congress|conference",
    "ceremony": r".* awards|.*ceremony|inauguration|coronation|(?:royal )?wedding|(?:state )?funeral",
    "festival": r"eurovision|(?:.* )?song contest|.*pageant|world'?s fair|expo(?:sition)?|"
    r"(?:.* )?festival(?: edition)?",
    "concert": r"concert(?: tour)?|halftime show",
    "spaceflight": r"spaceflight|space ?mission|space expedition",
    "trial": r"impeachment(?: process)?|trial",
    "sport": r".*\b(?:match|tournament|tourney|competition|championships?|race|rally|games|olympics?|"
    r"paralympics?|playoffs?|finals?|draft|bowl|world series|cup|grand prix|derby|marathon)"
    r"(?: (?:season|event|expanded|main|year|series|edition|report))?|.*\b(?:single|yearly|all-star|bowl|"
    r"basketball|baseball|football|hockey|championship|nfl) game|superbowl|.*\w (?:event|tour)|"
    r"tennis ?event.*|grandslamevents|(?:.* )?(?:league|sports?) season|cricket series|"
    r"(?:boxing )?fight|.*games event",
}
# Works, teams and places are often named after events; "film awards" is an event all the same.
_THING = re.compile(
    r"(?!.* (?:awards|festival|tournament|accident|election|event)$)"
    r"(?:.*\b(?:team|club|player|biography|person|television|tv|episode|character|cent(?:er|re)|venue|entry|"
    r"film|album|song(?! contest)|single(?! game)(?<!tornado single)|book|novel|play|musical|opera|artwork|"
    r"painting|comics?|vg|video|ship|unit|treaty|legislation|(?:court|scotus) case|company|organi[sz]ation|"
    r"party(?! congress)|settlement|country|nrhp|memorial|holiday|at games|national year|franchise|small|"
    r"wrestling championship|other)\b.*|game|(?:olympics|paralympics|\w+ games) \w.*)"
)
_GENERAL = r"(?:news |historical |historic |recurring |current )?event|(?:solar|lunar) eclipse\d?|incident"
_NAME_PATTERNS = (
    (re.compile(_GENERAL), "event"),
    (re.compile("convention|awards?"), "festival"),
    *((re.compile(pattern), kind) for kind, pattern in _KIND_BY_NAME.items()),
)
_VIOLENT = ("war", "campaign", "battle", "operation", "attack", "uprising", "protest", "crisis")
# These boxes serve many kinds of event, so the title or the lead may choose among them.
NARROWER_KINDS = {
    **dict.fromkeys(("war", "battle", "operation", "protest", "uprising"), _VIOLENT),
    "attack": ("attack", "accident", "disaster", "protest", "uprising"),
    "festival": ("ceremony", "summit", "concert"),
    "event": KINDS,
}
# These also head articles on a whole series, such as a league or an annual prize.
_SERIES = re.compile(
    r"recurring event|convention|.*awards?|.*festival|.*pageant|.*(?:tournament|championships?|cup|race|"
    r"rally|games|marathon|derby|grand prix|bowl|competition|song contest|tournament main)"
)

# Rendered pages do not name their template. Each row: the usual name, and labels that show it.
_NAME_BY_LABELS = (
    ("person", "born|died"),
    ("recurring event", "frequency dates|frequency date|genre dates"),
    ("other", "directedby|author|publisher|population|capital|founded|founder|headquarters|genre|"
     "recordlabel|released|manufacturer|builder|placeoforigin|ideology|signed|branch|developer|developers"),
    ("military conflict", "belligerents|combatants|commandersandleaders"),
    ("civil conflict", "partiestothecivilconflict|leadfigures|causedby methods"),
    ("hurricane season", "seasonalboundaries|firstsystemformed|firststormformed"),
    ("hurricane", "highestwinds|lowestpressure|formed dissipated|winds pressure|meteorologicalhistory"),
    ("spaceflight", "crewsize launchdate"),
    ("earthquake", "epicenter|epicentre"),
    ("civilian attack", "attacktype|date perpetrators|date perpetrator"),
    ("aircraft occurrence", "flightorigin|aircrafttype survivors"),
    ("outbreak", "disease confirmedcases|firstoutbreak|indexcase"),
    ("election", "popularvote|seatswon|electoralvote|turnout"),
    ("wrestling event", "promotion date"),
    ("football match", "date referee|date manofthematch"),
    ("sports season", "tournamentdetails|season champions|matchesplayed|league sport duration"),
    ("operational plan", "plannedby|operationalscope"),
    ("event", "date location|date venue|date place|date site|dates venue|dates location|date outcome|"
     "date participants|date deaths|date hostcountry|date result|opening closing|date areasaffected"),
)  # fmt: skip

_DATE_FIELDS = (
    "date dates electiondate fulldate dategameplayed spilldate eventdate localdate datetime timestamp "
    "executed duration period origintime utctime"
)
_START_FIELDS = (
    "formed dateformed firststormformed firstsystemformed startdate datestart start began begins opening "
    "openingceremony opened firstdate fromdate arrivaldate launchdate"
)
_END_FIELDS = (
    "dissipated datedissipated laststormdissipated lastsystemdissipated enddate dateend end ended ends "
    "closing closingceremony closed lastdate todate extratropical landingdate"
)
_SERIES_FIELDS = "frequency first established founded inaugurated yearsactive"
_YEAR_FIELDS = "year yeargameplayed season"
_PLACE_FIELDS = (
    "place location locations places site hostcity areas areasaffected areaaffected countriesaffected "
    "affected testsite"
)
_PLACE_PARTS = ("venue stadium", "city", "country hostcountry hostcountries")
_PARENT_FIELDS = "partof ispartof parentevent parentconflict"
# A hurricane's season, a match's tournament. These may also name a series, so only a dated link counts.
_OWN_PARENT_FIELDS = (
    "hurricaneseason cycloneseason typhoonseason tornadoseason stormseason season event tournament "
    "competition games series championship"
)

_NOT_KEY = re.compile(r"\(s\)|[\W_]")
_PART_OF = re.compile(r"^(?:part of )?(?:the )?", re.IGNORECASE)
_COORDINATES = re.compile(r"(?:Coordinates ?: ?)?-?\d{1,3}(?:\.\d{1,9})?°.*")
_COUNT = re.compile(r"\d+(?:$| \()")  # "Venues: 6 (in 5 host cities)"
_GOES_ON = re.compile("ongoing|active|present", re.IGNORECASE)
_OLYMPICS = re.compile(r"\d{4} (?:Summer|Winter)")


@lru_cache(maxsize=4096)
def kind_of_infobox(name: str) -> str | None:
    """The kind of event that a template describes, or None if it describes something else."""
    if describes_a_thing(name):
        return None
    return next((kind for pattern, kind in _NAME_PATTERNS if pattern.fullmatch(name)), None)


def describes_a_thing(name: str) -> bool:
    """Whether a template is known to be for a work, a team or the like, which may be named after an event."""
    return bool(_THING.fullmatch(name))


@lru_cache(maxsize=4096)
def _key(label: str) -> str:
    return _NOT_KEY.sub("", label.lower())


class EventBox:
    """An infobox read as the description of an event."""

    def __init__(self, infobox: Infobox) -> None:
        self._fields = infobox.fields
        self._labels: dict[str, list[str]] = {}
        for label in infobox.fields:
            self._labels.setdefault(_key(label[:80]), []).append(label)
        self.name = infobox.name or self._name_from_labels()
        self.kind = kind_of_infobox(self.name)

    def is_one_event(self, title: str) -> bool:
        """Whether the box describes one event, and not a series or a thing."""
        if self.kind is None:
            return False
        if self.kind == "spaceflight":  # the same box heads articles on satellites
            return bool(self._text("crewsize crewmembers"))
        if not _SERIES.fullmatch(self.name) or is_dated(title):
            return True
        span = self.dates()
        is_short = span and span.end and span.start.month and span.end.year - span.start.year <= 1
        return bool(is_short) and not self._text(_SERIES_FIELDS)

    def dates(self, year: int | None = None) -> DateSpan | None:
        """The event's dates; `year` completes those given without one, unless the box has its own."""
        years = next(self._spans(_YEAR_FIELDS, None), None)
        year = years.start.year if years else year
        start = next(self._spans(_START_FIELDS, year), None)
        end = next(self._spans(_END_FIELDS, year), None)
        if start and end and end.last_day >= start.first_day:
            return DateSpan(start.start, end.end, start.approximate)
        if start and _GOES_ON.search(self._text(_END_FIELDS)):
            return DateSpan(start.start, None, start.approximate)
        span = next(self._spans(_DATE_FIELDS, year), None) or start
        if span is None and self.kind == "election":
            lines = (parse_dates(line) for line in self._text("subheader").split("\n"))
            span = next((found for found in lines if found and found.start.month), None)
        return span or years

    def place(self) -> str | None:
        """Where the event took place, on one line."""
        parts = [self._text(_PLACE_FIELDS)]
        if not parts[0]:
            parts = [text for keys in _PLACE_PARTS if not _COUNT.match(text := self._text(keys))]
        lines = (_COORDINATES.sub("", line) for part in parts for line in part.split("\n"))
        names = (line.rstrip(" ,;(→").lstrip(" ,;→") for line in lines)
        place = ", ".join(dict.fromkeys(filter(None, names))).replace(":,", ":").replace(", (", " (")
        if len(place) > MAX_PLACE_CHARS:
            place = place[:MAX_PLACE_CHARS].rpartition(",")[0]
        return (place.rpartition("(")[0].rstrip() if place.count("(") > place.count(")") else place) or None

    def parents(self) -> Iterator[str]:
        """What the event is said to be part of; not all of it need be events."""
        for field in self._values(_PARENT_FIELDS):
            yield from field.targets or _unlinked_events(field.text)
        for field in self._values(_OWN_PARENT_FIELDS):
            yield from (target for target in field.targets if is_dated(target) and reads_as_event(target))
            if not field.targets and _OLYMPICS.fullmatch(field.text):
                yield f"{field.text} {'Paralympics' if 'paralympic' in self.name else 'Olympics'}"
            elif not field.targets and self.kind == "storm":
                yield from filter(is_dated, _unlinked_events(field.text))
        for field in self._values("testseries"):
            yield from field.targets

    def _name_from_labels(self) -> str:
        for name, signs in _NAME_BY_LABELS:
            if any(all(key in self._labels for key in sign.split()) for sign in signs.split("|")):
                return name
        return ""

    def _values(self, keys: str) -> Iterator[Field]:
        for key in keys.split():
            for label in self._labels.get(key, ()):
                text, targets = self._fields[label]
                if text:
                    yield Field(text[:MAX_FIELD_CHARS], targets)

    def _text(self, keys: str) -> str:
        return next((field.text for field in self._values(keys)), "")

    def _spans(self, keys: str, year: int | None) -> Iterator[DateSpan]:
        return (span for field in self._values(keys) if (span := parse_dates(field.text, year=year)))


def _unlinked_events(text: str) -> Iterator[str]:
    """A name without a link is trusted only if it stands alone on its line and is written as a name."""
    for line in text.split("\n"):
        name = _PART_OF.sub("", line).strip(" .,")
        is_single_name = name[:1] == name[:1].upper() and not re.search(r",| and | the ", name)
        if is_single_name and reads_as_event(name) and (title := article_title(name)):
            yield title
