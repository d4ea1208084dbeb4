"""The published methods on hand-built documents, ranked by the real Cypher query."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import LinearRegression
from sklearn.svm import SVR
from support.news import annotated

from eventkb.app.central import passing_ranks
from eventkb.documents import Chain, ChainRanks, Document, Mention, Relation
from eventkb.inference.central.methods import Method
from eventkb.inference.central.published import apply_method, naming_mention
from eventkb.inference.central.regression import RankedChains, Regressions, one_hot
from eventkb.inference.central.walks import walk_scores


def sketch(sub=(), unreal=(), **sentences):
    """A document whose chains are given by name and by the sentences of their mentions."""
    names = list(sentences)
    chains = tuple(
        Chain(
            mentions=tuple(
                Mention("text", at, at + 1, name, sentence)
                for n, sentence in enumerate(sentences[name])
                for at in [1000 * sentence + 20 * names.index(name) + n]
            ),
            name=name,
            realis="Other" if name in unreal else "Actual",
        )
        for name in names
    )
    links = tuple((names.index(child), names.index(parent)) for child, parent in sub)
    return Document(id="sketch", text="x" * 20_000, chains=chains, sub_chains=links)


def chosen(method, document, ranks=(), regressions=None):
    return [document.chains[c.chain].name for c in apply_method(method, document, ranks, regressions)]


RULE_CASES = {
    "first by every rank": (sketch(a=[1, 2, 5], b=[1, 3]), "a", "a", "a"),
    "size and stretch split, and both open the text": (sketch(a=[1, 2, 3], b=[1, 9], c=[1]), "ab", "a", "a"),
    "position decides when the leaders come late": (sketch(a=[2, 3, 9], b=[1, 2]), "b", "b", "b"),
    "an early chain outside the top three sizes is no candidate": (
        sketch(a=[1], b=[2, 3, 4, 5], c=[3, 4, 5], d=[4, 5]),
        *"bbb",
    ),
    "a tie for third place is a candidate": (sketch(a=[1], b=[2, 3, 4], c=[3, 4], d=[5]), "a", "a", "a"),
    "two seconds leave no third place": (sketch(a=[1], b=[2, 3, 4], c=[3, 4], d=[4, 5]), "b", "b", "b"),
    "sub-events break a tie": (sketch(a=[1, 4], b=[1, 4], c=[5], sub=["cb"]), "ab", "b", "b"),
    "sub-events outweigh size and stretch": (
        sketch(a=[1, 2, 6], b=[1, 2], c=[3], d=[4], sub=["cb", "db"]),
        *"abb",
    ),
    "realis breaks a tie": (sketch(a=[1, 4], b=[1, 4], unreal="a"), "ab", "ab", "b"),
    "realis is dropped when no leader is actual": (sketch(a=[1, 2, 4], b=[1], unreal="a"), "a", "a", "a"),
    "realis prefers an actual chain of equal enriched size": (
        sketch(a=[1, 2, 6], b=[1, 2], c=[3], sub=["cb"], unreal="a"),
        *"aab",
    ),
}


@pytest.mark.parametrize("case", RULE_CASES)
def test_rule_systems(session_kb, case):
    document, *expected = RULE_CASES[case]
    (ranks,) = passing_ranks(session_kb, [document])
    methods = Method.coreference, Method.subevent, Method.realis
    assert ["".join(chosen(method, document, ranks)) for method in methods] == expected


@pytest.mark.parametrize("method", [method for method in Method if method is not Method.default])
def test_a_document_without_events_has_no_central_one(method):
    assert chosen(method, Document(id="none", text="Blue.", chains=())) == []


def ranked(number, *ranks):
    return ChainRanks(number, 0, 0, 0, 0, *ranks)


def test_ranks_are_read_as_first_second_third_and_lower():
    (row,) = one_hot(sketch(a=[1], unreal="a").chains, [ranked(0, 1, 2, 3, 17)])
    assert row.tolist() == [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 1]


def test_regressions_equal_scikit_learn_on_every_row():
    random = np.random.default_rng(0)
    chains = sketch(a=[1], b=[1], c=[1], unreal="c").chains
    documents = [
        RankedChains(chains, [ranked(n, *random.integers(1, 3, 4)) for n in range(3)], [random.integers(2)])
        for _ in range(60)
    ]
    rows = np.vstack([one_hot(document.chains, document.ranks) for document in documents])
    targets = [n in document.central for document in documents for n in range(3)]
    fitted = Regressions.fit(documents)
    assert fitted.linear(rows) == pytest.approx(LinearRegression().fit(rows, targets).predict(rows), abs=1e-6)
    assert fitted.svr(rows) == pytest.approx(SVR(gamma=0.05).fit(rows, targets).predict(rows), abs=0.01)


@pytest.mark.parametrize("method", [Method.linear, Method.svr])
def test_regressions_learn_which_rank_matters_and_return_ties(session_kb, method):
    lesson, tie = sketch(early=[1], large=[2, 3, 4]), sketch(a=[1], b=[2, 5], c=[2, 5])
    lesson_ranks, tie_ranks = passing_ranks(session_kb, [lesson, tie])
    for central, name in enumerate(["early", "large"]):
        fitted = Regressions.fit([RankedChains(lesson.chains, lesson_ranks, [central])] * 20)
        assert chosen(method, lesson, lesson_ranks, fitted) == [name]
    assert chosen(method, tie, tie_ranks, fitted) == ["b", "c"]


STORM = annotated(
    "storm",
    "After a storm, officials closed the port",
    "Following the flood, engineers inspected the bridge.\nThe storm ended.",
    [("storm", 0), ("storm", 2)],
    [("closed", 0)],
    [("flood", 1)],
    [("inspected", 1)],
)


def test_heuristics():
    assert chosen(Method.headline, STORM) == ["closed"]
    assert chosen(Method.first_event, STORM) == ["flood"]
    assert chosen(Method.first_root, STORM) == ["inspected"]


def test_a_root_that_is_no_event_gives_way_to_the_event_nearest_below():
    title = "After a week of talks, the strike is over"
    assert chosen(Method.headline, annotated("a", title, "", [("talks", 0)], [("strike", 0)])) == ["strike"]


def test_no_headline_no_headline_root():
    assert chosen(Method.headline, annotated("a", "", "A ferry sank.", [("sank", 1)])) == []


def test_a_walk_reaches_the_fixed_point_of_its_formula():
    # hub = 0.15 + 0.85 * 2 * leaf and leaf = 0.15 + 0.85 * hub / 2
    scores = walk_scores(sketch(a=[1, 2, 3], b=[4]), all_relations=False)
    assert list(scores.values()) == pytest.approx([1.4595, 0.7703, 0.7703, 0.15], abs=0.01)


def test_sub_event_edges_point_from_child_to_parent():
    assert chosen(Method.walk, sketch(a=[1, 2], b=[3, 4])) == ["a"]
    assert chosen(Method.walk, sketch(a=[1, 2], b=[3, 4], sub=["ab"])) == ["b"]


def test_only_the_second_walk_follows_other_relations():
    document = sketch(a=[1, 2, 3], b=[4, 5])
    cause, effect = (chain.mentions[0] for chain in document.chains)
    related = replace(document, relations=(Relation(cause, effect, "PLOT_LINK"),))
    assert chosen(Method.walk, related) == ["a"]
    assert chosen(Method.walk_all, related) == ["b"]
    assert chosen(Method.walk_all, document) == []


@given(st.lists(st.tuples(st.sampled_from("abcd"), st.sampled_from("abcd"))))
def test_a_walk_settles_on_any_graph(links):
    scores = walk_scores(sketch(a=[1, 2, 3], b=[1, 4], c=[2], d=[5], sub=links), all_relations=False)
    assert min(scores.values()) >= 0.15
    assert sum(scores.values()) <= len(scores) + 1e-9


def test_a_long_mention_does_not_name_a_chain():
    document = annotated("a", "", "It came to an end.\nIt ended.", [("came to an end", 1), ("ended", 2)])
    assert naming_mention(document.chains[0]).text == "ended"


def test_a_date_line_is_not_the_first_sentence():
    document = annotated("a", "", "May 3, 2013\nAfter a storm, a ferry sank.", [("storm", 2)], [("sank", 2)])
    assert chosen(Method.first_event, document) == ["storm"]
    assert chosen(Method.first_root, document) == ["sank"]
