"""What the templates that stand for text show: units, dates, names, links, lists and hatnotes.

A renderer returns wikitext. It repeats an argument only through `_link`, which bounds its length, so nested
templates cannot multiply the size of a page.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from eventkb.dates import MONTH_NAMES
from eventkb.ingest.wikipedia.content import MAX_TITLE_CHARS
from eventkb.ingest.wikipedia.wikitext import template_tables as tables

HATNOTE_MARK = "\x03"  # starts the line of a hatnote
UNKNOWN_MARK = "\x04"  # stands for a value that only Wikipedia can compute, such as a sum in today's money

_NUMBER = re.compile(r"([-−+]?)(\d{1,30})(\.\d+)?")
_NOT_IN_TITLE = re.compile(r"[\[\]{}<>|\n]")


class Call(NamedTuple):
    """One use of a template, with its arguments expanded."""

    name: str
    arguments: dict[str, str]

    def get(self, *keys: int | str) -> str:
        """The first of these arguments that is not blank."""
        return next((value for key in keys if (value := self.arguments.get(str(key), "").strip())), "")

    def unnamed(self) -> list[str]:
        return [value.strip() for key, value in self.arguments.items() if key.isdigit() and value.strip()]


Renderer = Callable[[Call], str]


def _link(target: str, label: str = "") -> str:
    target, _, piped = target.partition("&#124;")  # {{!}} gives a label to a title
    label = label or piped or target.replace("#", " § ")
    if not target or len(target) > MAX_TITLE_CHARS or _NOT_IN_TITLE.search(target) or "[[" in label:
        return label
    return f"[[{target}|{label}]]"


def _grouped(number: str) -> str:
    parts = _NUMBER.fullmatch(number)
    return f"{parts[1]}{int(parts[2]):,}{parts[3] or ''}" if parts else number


def _convert(call: Call) -> str:
    """The quantity as the author gave it, without the conversion."""
    values = call.unnamed()[:8]
    text = _grouped(values.pop(0)) if values else ""
    while len(values) > 2 and values[0] in tables.RANGE_WORDS:
        text += tables.RANGE_WORDS[values.pop(0)] + _grouped(values.pop(0))
    if values:
        text += " " + tables.UNITS.get(values[0], values[0])
    if len(values) > 2 and values[1].isdigit() and not values[2].isdigit():  # 6 ft 2 in
        text += f" {values[1]} {values[2]}"
    return text


def _date(year: str, month: str = "", day: str = "", *_: str) -> str:
    if month.isdecimal() and len(month) <= 2 and 1 <= int(month) <= 12:
        month = MONTH_NAMES[int(month) - 1]
    elif not month and (iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", year)):
        return _date(*iso.groups())
    return " ".join(part for part in (day.lstrip("0"), month, year) if part)


def _numeric_date(call: Call) -> str:
    return _date(call.get(1), call.get(2), call.get(3))


def _date_range(call: Call) -> str:
    parts = call.unnamed()
    half = 3 if len(parts) >= 6 else 1
    return " – ".join(_date(*side) for side in (parts[:half], parts[half : 2 * half]) if side)


def _as_of(call: Call) -> str:
    words = "since" if call.get("since") else "as of"
    prefix = "" if call.get("bare") else words if call.get("lc") else words.capitalize()
    return call.get("alt") or f"{prefix} {_numeric_date(call)}"


def _fraction(call: Call) -> str:
    *whole, above, below = ["1", *call.unnamed()] if len(call.unnamed()) == 1 else call.unnamed() or ["", ""]
    return " ".join([*whole, f"{above}/{below}"])


def _ship(prefix: str, name: str, number: str, style: str) -> str:
    target = f"{prefix} {name} ({number})" if number else f"{prefix} {name}"
    return _link(target.strip(), name if style in ("2", "3") else f"{prefix} {name}".strip())


def _ship_class(call: Call) -> str:
    name = f"{call.get(1)}-class"
    return _link(f"{name} {call.get(2)}", name if call.get(3) in ("4", "5") else "")


def _foreign(call: Call) -> str:
    """The language's name and the text, from {{lang-de|…}} or {{langx|de|…}}."""
    code, text = (
        (call.get(1), call.get(2, "text")) if call.name == "langx" else (call.name[5:], call.get(1, "text"))
    )
    language = tables.LANGUAGES.get(code.partition("-")[0])
    return f"{language}: {text}" if language and text else text


def _coordinates(call: Call) -> str:
    if call.get("display") in ("title", "t"):
        return ""
    parts = [part for part in call.unnamed()[:8] if ":" not in part]
    if len(parts) == 2:
        return f"{parts[0]}°, {parts[1]}°"
    half = len(parts) // 2
    sides = (parts[:half], parts[half:])
    return " ".join("".join(map(str.__add__, side[:-1], "°′″")) + "".join(side[-1:]) for side in sides)


def _with_gloss(call: Call) -> str:
    first, *others = call.unnamed()[:3] or [""]
    return f"{first} ({', '.join(others)})" if others else first


def _list(call: Call) -> str:
    return "<br>".join(call.unnamed())


def _quotation(call: Call) -> str:
    return f"\n\n{call.get('text', 'quote', 1)}\n\n"


def _hatnote(call: Call) -> str:
    pages = call.unnamed()
    intro = tables.HATNOTES[call.name]
    if intro == "Main article" and len(pages) > 1:
        intro += "s"
    links = [_link(page, call.get(f"l{number}", f"label {number}")) for number, page in enumerate(pages, 1)]
    listed = " and ".join(links) if len(links) < 3 else f"{', '.join(links[:-1])}, and {links[-1]}"
    return _free_hatnote(f"{intro}: {listed}") if links else ""


def _pointer(call: Call) -> str:
    """{{for|the siege|Siege of Arn}} and {{about|the raid|the siege|Siege of Arn}}."""
    values = [value.strip() for key, value in call.arguments.items() if key.isdigit()]
    sentences = []
    if call.name != "for" and values and (subject := values.pop(0)):
        sentences.append(
            f"This article is about {subject}." if call.name == "about" else f'"{subject}" redirects here.'
        )
    for topic, page in zip(values[::2], values[1::2], strict=False):
        if page:
            sentences.append(f"For {topic if topic not in ('', 'and') else 'other uses'}, see {_link(page)}.")
    return _free_hatnote(" ".join(sentences))


def _free_hatnote(text: str) -> str:
    return f"\n{HATNOTE_MARK}{' '.join(text.split())}\n"


def _constant(text: str) -> Renderer:
    return lambda _: text


def _argument(*keys: int | str) -> Renderer:
    return lambda call: call.get(*keys)


def _amount(symbol: str) -> Renderer:
    return lambda call: symbol + _grouped(call.get(1))


_RENDERERS: dict[str, Renderer] = {
    "nowrap|nobr|nobreak|no wrap|nowraplinks|small|smaller|big|larger|large|midsize|sup|sub|em|strong|var|"
    "abbr|abbrlink|tooltip|sc|smallcaps|small caps|aut|nobold|noitalic|center|centre|u|underline|unicode|"
    "polytonic|ipa link|visible anchor|vanchor|cn span|cn-span|citation needed span|clarify span|not a typo|"
    "typo|proper name|nq|nastaliq|date|start-date|end-date|start date text|flag|flagu|flagcountry|"
    "flag country|fb|fbw|fb-rt|cr|ru|bk|ih|noflag|mvar|math|code|lc|uc|ucfirst|lcfirst|nts|"
    "keypress|plainlist|plain list|flatlist|flat list|tree list|indented plainlist|"
    "nihongo2|hebrew|ordinal|spellnum|number to word|f1|ct|esc|esccnty|mono|avoid wrap": _argument(
        1, "text", "content"
    ),
    "lang|rtl-lang|native name|script|color|colour|native phrase|wikt-lang|sort|flagg": _argument(2, "text"),
    "transl|transliteration|translit|resize|font color|longitem|columns-list|cols": lambda call: (
        call.unnamed() or [""]
    )[-1],
    "ubl|ubil|ublist|unbulleted list|unbulleted indent list|bulleted list|blist|bulleted|hlist|cslist|"
    "ordered list|collapsible list|br separated entries|br list|vunblist|enum|ubt": _list,
    "convert|cvt|convert/spell|conv": _convert,
    "formatnum|val|format price|formatprice|ntsp": lambda call: (
        f"{_grouped(call.get(1))} {call.get('u', 'ul')}".strip()
    ),
    "frac|fraction|sfrac": _fraction,
    "start date|end date|start date and age|end date and age|start date and years ago|startdate|enddate|dts|"
    "birth date|death date|birth date and age|death date and age|film date|release date": _numeric_date,
    "start and end dates|start and end date|date range|daterange|start end date": _date_range,
    "oldstyledate|old style date|oldstyledatedy": lambda call: f"{call.get(1)} {call.get(2)}",
    "oldstyledateny": _argument(1),
    "as of|asof": _as_of,
    "circa|c.|ca|ca.": lambda call: "c. " + " – ".join(call.unnamed()),
    "bc|bce|ad|ce": lambda call: f"{call.get(1)} {call.name.upper()}",
    "reign|r.": lambda call: f"r. {'–'.join(call.unnamed())}",
    "coord|coor d|coor dm|coor dms": _coordinates,
    "inflation|inflation/year|inflation-year|currentyear|currentmonthname|#expr|#time|age|age in years|"
    "age in days|to usd": _constant(UNKNOWN_MARK),
    "escyr": lambda call: _link(f"Eurovision Song Contest {call.get(1)}", call.get(1)),
    "sic|linktext": lambda call: "".join(call.unnamed()),
    "lit|literal translation|literally": lambda call: f"lit. '{call.get(1)}'",
    "gloss": lambda call: f"'{call.get(1)}'",
    "bracket": lambda call: f"&#91;{call.get(1)}&#93;",
    "langx": _foreign,
    "zh": _argument("c", "t", "s", 1, "p"),
    "nihongo|nihongo3|nihongo foot": _with_gloss,
    "sortname": lambda call: _link(f"{call.get(1)} {call.get(2)}"),
    "ill|interlanguage link|interlanguage link multi|illm|link-interwiki": lambda call: _link(
        call.get(2) if len(call.get(1)) == 2 else call.get(1), call.get("lt")
    ),
    "annotated link|anl": lambda call: _link(call.get(1), call.get(2)),
    "section link|slink": lambda call: _link(call.get(1)) + (f" § {call.get(2)}" if call.get(2) else ""),
    "cfb link|cbb link": _argument("title"),
    "f1 gp": lambda call: _link(f"{call.get(1)} {call.get(2)} Grand Prix".strip()),
    "ship|warship": lambda call: _ship(call.get(1), call.get(2), call.get(3), call.get(4)),
    "uss|hms|hmas|hmcs|hmnzs|sms|ss|rms|ms|mv|usns|usat|uscgc|ins|hmis|hmt|hnlms|hnoms|hswms|orp|rfa|ps|"
    "css|hmhs|usrc|sas": lambda call: _ship(call.name.upper(), call.get(1), call.get(2), call.get(3)),
    "gs": lambda call: _ship("German submarine", call.get(1), call.get(2), "2"),
    "smu": lambda call: _ship("SM", call.get(1), call.get(2), call.get(3)),
    "sclass|sclass-|sclass2|sclass2-": _ship_class,
    "quote|blockquote|cquote|bquote|quotation": _quotation,
    "for|about|redirect": _pointer,
    "hatnote|dablink|rellink|further2|see also2": lambda call: _free_hatnote(call.get(1)),
}
BY_NAME: dict[str, Renderer] = {
    **{name: _constant(text) for name, text in (tables.COUNTRIES | tables.CONSTANTS).items()},
    **{name: _amount(symbol) for name, symbol in tables.CURRENCIES.items()},
    **dict.fromkeys(tables.HATNOTES, _hatnote),
    **{name: render for names, render in _RENDERERS.items() for name in names.split("|")},
}
BY_PATTERN: tuple[tuple[str, Renderer], ...] = (("lang-[a-z-]+", _foreign), ("script/.+", _argument(1)))
