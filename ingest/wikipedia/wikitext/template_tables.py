"""Look-up tables for text templates, by the template's lower-case name or by its argument."""


def _pairs(table: str) -> dict[str, str]:
    return dict(entry.strip().split(" ", 1) for entry in table.split(","))


def _each(table: dict[str, str]) -> dict[str, str]:
    return {name: text for names, text in table.items() for name in names.split("|")}


CONSTANTS = _each(
    {
        "ndash|en dash|endash|--|–|nsndns": "–",
        "mdash|em dash|emdash|—|mdashb": "—",
        "snd|spnd|sndash|snds|spndash|spaced ndash|spaced en dash|dash|spaced dash": " – ",
        "nbsp|space|spaces|thinsp|sp|ensp|emsp": " ",
        "nbhyph|nbh|hyphen": "-",
        "'|`": "&#39;",
        "'s": "&#39;s",
        "'\"|' \"": '&#39;"',
        "\"'|\" '": '"&#39;',
        '-"': '"',
        "!|pipe": "&#124;",
        "=": "&#61;",
        "·|dot|middot|•|bull": " · ",
        "...": "…",
        "times": "×",
        "minus": "−",
        "pm": "±",
        "okina": "ʻ",
        "ayin": "ʿ",
        "1/2|half": "½",
        "br|break|clear|-|pb|hr": "<br>",
    }
)
HATNOTES = _each(
    {
        "main|main article|main articles|mainarticle|see main|main page|main list|excerpt": "Main article",
        "see also|seealso|also|see-also": "See also",
        "further|further information|see|details|more|more information|see details": "Further information",
        "distinguish|confused|confuse": "Not to be confused with",
        "broader": "For broader coverage of this topic, see",
    }
)
CURRENCIES = _each(
    {
        "us$|usd|us dollar": "US$",
        "gbp|£": "£",
        "eur|euro|€": "€",
        "aud|a$|au$": "A$",
        "cad|c$|ca$": "C$",
        "nzd|nz$": "NZ$",
        "jpy|¥|yen": "¥",
        "cny": "CN¥",
        "inr|indian rupee|inrconvert": "₹",
        "nok": "NOK ",
        "sek": "SEK ",
    }
)
RANGE_WORDS = _each(
    {
        "-|–": "–",
        "to|to(-)": " to ",
        "and|and(-)": " and ",
        "or": " or ",
        "by": " by ",
        "x|×": " × ",
        "+/-": " ± ",
    }
)
UNITS = _pairs(
    """C °C, F °F, km2 km², m2 m², m3 m³, sqmi sq mi, sqkm km², sqft sq ft, cuft cu ft, acre acres, kn knots,
    LT long tons, ST short tons, MT t, kmh km/h, kph km/h, USgal US gal, impgal imp gal, oilbbl barrels,
    mile miles, e6acre million acres, ktonTNT kilotons of TNT, MtonTNT megatons of TNT"""
)
LANGUAGES = _pairs(
    """ar Arabic, az Azerbaijani, be Belarusian, bg Bulgarian, bn Bengali, bs Bosnian, ca Catalan, cs Czech,
    cy Welsh, da Danish, de German, el Greek, en English, es Spanish, et Estonian, fa Persian, fi Finnish,
    fr French, ga Irish, grc Ancient Greek, he Hebrew, hi Hindi, hr Croatian, hu Hungarian, hy Armenian,
    id Indonesian, it Italian, ja Japanese, ka Georgian, ko Korean, ku Kurdish, la Latin, lt Lithuanian,
    lv Latvian, mk Macedonian, ms Malay, nl Dutch, no Norwegian, ota Ottoman Turkish, pl Polish, ps Pashto,
    pt Portuguese, ro Romanian, ru Russian, sh Serbo-Croatian, sk Slovak, sl Slovene, sq Albanian, sr Serbian,
    sv Swedish, th Thai, tr Turkish, uk Ukrainian, ur Urdu, vi Vietnamese, zh Chinese"""
)
COUNTRIES = _pairs(
    """afg Afghanistan, alg Algeria, arg Argentina, aus Australia, bel Belgium, bgd Bangladesh, bra Brazil,
    bul Bulgaria, can Canada, che Switzerland, chi Chile, chl Chile, chn China, col Colombia, cro Croatia,
    cub Cuba, cze Czech Republic, den Denmark, deu Germany, dnk Denmark, egy Egypt, eng England, esp Spain,
    eth Ethiopia, fin Finland, fra France, gbr United Kingdom, ger Germany, grc Greece, gre Greece,
    hkg Hong Kong, hun Hungary, idn Indonesia, ina Indonesia, ind India, irl Ireland, irn Iran, irq Iraq,
    isr Israel, ita Italy, jpn Japan, ken Kenya, kor South Korea, lbn Lebanon, lby Libya, mar Morocco,
    mas Malaysia, mex Mexico, ned Netherlands, nga Nigeria, nir Northern Ireland, nld Netherlands, nor Norway,
    npl Nepal, nzl New Zealand, pak Pakistan, per Peru, phi Philippines, phl Philippines, pol Poland,
    por Portugal, prc China, prt Portugal, qat Qatar, rou Romania, rsa South Africa, rus Russia,
    sau Saudi Arabia, sco Scotland, sgp Singapore, som Somalia, srb Serbia, sri Sri Lanka, sui Switzerland,
    swe Sweden, syr Syria, tha Thailand, tun Tunisia, tur Turkey, twn Taiwan, uae United Arab Emirates,
    uk United Kingdom, ukr Ukraine, urs Soviet Union, uru Uruguay, us United States, usa United States,
    ussr Soviet Union, ven Venezuela, vie Vietnam, wal Wales, yem Yemen, yug Yugoslavia, zaf South Africa"""
)
