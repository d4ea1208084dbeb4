"""The choices that commands offer, apart from the code that needs numpy."""

from enum import StrEnum


class Family(StrEnum):
    """A kind of model."""

    default = "default"
    seri = "seri"


class FeatureGroup(StrEnum):
    """The paper's feature groups, in the order in which it adds them."""

    context = "context"
    ngrams = "ngrams"
    dependencies = "dependencies"
    section = "section"


class Protocol(StrEnum):
    """A way to score."""

    paper = "paper"  # the paper's table
    pairs = "pairs"  # the default model under the paper's protocol
    articles = "articles"
    subjects = "subjects"
    in_use = "in-use"


FEATURE_GROUPS = tuple(FeatureGroup)
