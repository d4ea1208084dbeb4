"""The names of the methods. The command line imports this, so it imports nothing heavy."""

from enum import StrEnum


class Method(StrEnum):
    """A way to choose the central event. All but `default` are from Choubey, Raju and Huang (2018)."""

    default = "default"
    coreference = "coreference"
    subevent = "subevent"
    realis = "realis"
    linear = "linear"
    svr = "svr"
    headline = "headline"
    first_event = "first-event"
    first_root = "first-root"
    walk = "walk"
    walk_all = "walk-all"


NEEDS_RANKS = frozenset([Method.coreference, Method.subevent, Method.realis, Method.linear, Method.svr])
