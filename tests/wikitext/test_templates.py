import re

from hypothesis import given, settings
from hypothesis import strategies as st

from eventkb.ingest.wikipedia.wikitext.templates import template_spans


def spans_from_the_inside_out(text):
    """Blanks the innermost templates until none is left."""
    masked, spans = text.replace("{{", "<_").replace("}}", "_>"), []
    while found := re.search("<_[^<>]*_>", masked):
        start, end = found.span()
        spans = [span for span in spans if not start < span[0] < end] + [(start, end)]
        masked = masked[:start] + " " * (end - start) + masked[end:]
    return sorted(spans)


def test_braces_without_a_partner_are_text():
    assert template_spans("}} {{a|{{b}}}} {{ {{c}}") == [(3, 14), (18, 23)]


@settings(max_examples=300)
@given(st.lists(st.sampled_from(["{{", "}}", "{", "}", "a"]), max_size=25).map("".join))
def test_the_outermost_templates_are_found_among_any_braces(text):
    assert template_spans(text) == spans_from_the_inside_out(text)
