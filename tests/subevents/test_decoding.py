"""From probable pairs to a hierarchy."""

import networkx as nx
from hypothesis import given
from hypothesis import strategies as st

from eventkb.inference.subevents.context import contexts
from eventkb.inference.subevents.decoding import THRESHOLD, decode
from eventkb.pairs import Above

EVENTS = "abcdefg"
pairs = st.tuples(st.sampled_from(EVENTS), st.sampled_from(EVENTS)).filter(lambda pair: pair[0] != pair[1])
graphs = st.tuples(
    st.dictionaries(pairs, st.sampled_from([0.2, 0.6, 0.7, 0.9]), max_size=20),
    st.sets(pairs, max_size=6),
    st.sets(pairs, max_size=3),
)


def events_of(guesses, stated=(), rejected=(), titles=EVENTS):
    return {
        title: Above(
            [parent for child, parent in sorted(stated) if child == title],
            [parent for child, parent in sorted(rejected) if child == title],
            {parent: confidence for (child, parent), confidence in sorted(guesses.items()) if child == title},
        )
        for title in titles
    }


def decoded(guesses, **facts):
    guesses = {tuple(key): confidence for key, confidence in guesses.items()}
    return {"".join(key) for key in decode(events_of(guesses, **facts), guesses)}


def test_an_event_hangs_under_its_nearest_parents():
    assert decoded({"ac": 0.99, "ab": 0.6, "bc": 0.9, "ad": 0.8, "ae": 0.1}) == {"ab", "bc", "ad"}


def test_a_nearer_parent_is_added_beside_a_stated_one():
    assert decoded({"ab": 0.7, "ac": 0.9}, stated=["ac", "bc"]) == {"ab"}


def test_the_weakest_edge_of_a_cycle_gives_way():
    assert decoded({"ab": 0.9, "bc": 0.6, "ca": 0.8}) == {"ab", "ca"}


def test_a_rejection_also_bars_what_would_imply_it_and_frees_the_next_parent():
    assert decoded({"ab": 0.9}, stated=["bc"], rejected=["ac"]) == set()
    assert decoded({"ab": 0.9, "ac": 0.8}, stated=["bc"], rejected=["ab"]) == {"ac"}


@given(graphs)
def test_no_edge_makes_a_cycle_repeats_a_path_or_implies_a_rejected_pair(graph):
    guesses, stated, rejected = graph
    edges = decode(events_of(*graph), guesses)
    hierarchy = nx.DiGraph([*stated, *edges])
    for child, parent in edges:
        assert guesses[child, parent] >= THRESHOLD and (child, parent) not in stated
        assert not nx.has_path(hierarchy, parent, child)
        assert not nx.has_path(nx.restricted_view(hierarchy, [], [(child, parent)]), child, parent)
        assert not any((child, above) in rejected for above in {parent} | nx.descendants(hierarchy, parent))


@given(graphs)
def test_without_rejections_every_probable_pair_is_implied_unless_it_would_close_a_cycle(graph):
    guesses, stated, _ = graph
    hierarchy = nx.DiGraph([*stated, *decode(events_of(guesses, stated), guesses)])
    for (child, parent), confidence in guesses.items():
        if confidence >= THRESHOLD:
            assert nx.has_path(hierarchy, child, parent) or nx.has_path(hierarchy, parent, child)


@given(graphs)
def test_an_event_with_all_above_it_decodes_as_in_the_whole_graph(graph):
    guesses, stated, _ = graph
    possible = nx.DiGraph([*stated, *guesses])
    possible.add_node("a")
    cone = {"a"} | nx.descendants(possible, "a")
    part, whole = events_of(*graph, titles=cone), events_of(*graph)
    inside = {key: confidence for key, confidence in guesses.items() if key[0] in cone}
    assert decode(part, inside) == {
        key: value for key, value in decode(whole, guesses).items() if key in inside
    }
    assert dict(contexts(part)) == {key: row for key, row in contexts(whole) if key in inside}
