from graphlib import TopologicalSorter

from hypothesis import given
from hypothesis import strategies as st
from support.news import annotated, mention

from eventkb.documents import Chain, Document, Mention
from eventkb.inference.central.regroup import with_central_chain

TEXT = "Students began a sit-in.\nThe protest grew and they sang.\nA march broke out elsewhere."


def at(word, sentence):
    return mention("", TEXT, word, sentence)


def words(document):
    return [[m.text for m in chain.mentions] for chain in document.chains]


def test_members_leave_their_chains_and_sub_events_follow():
    chains = [("sit-in", 1)], [("protest", 2), ("march", 3)], [("sang", 2)]
    before = annotated("a", "", TEXT, *chains, sub_chains=((2, 0), (0, 1)))
    after, central = with_central_chain(before, [at("protest", 2), at("sit-in", 1)], "sit-in")
    assert words(after) == [["sit-in", "protest"], ["sang"], ["march"]]
    assert [chain.name for chain in after.chains] == ["sit-in", "sang", "march"]
    assert central == 0
    assert (1, 0) in after.sub_chains


def test_a_member_replaces_a_mention_that_it_overlaps():
    after, central = with_central_chain(
        annotated("a", "", TEXT, [("broke out", 3)]), [at("broke", 3)], "broke"
    )
    assert (words(after), central) == ([["broke"]], 0)


@given(
    chain_of=st.lists(st.integers(0, 5), min_size=1, max_size=12),
    members=st.sets(st.integers(0, 14), min_size=1),
    links=st.sets(st.tuples(st.integers(0, 5), st.integers(0, 5))),
)
def test_every_mention_stays_in_one_chain_and_no_cycle_appears(chain_of, members, links):
    every = [Mention("text", n, n + 1, "x", 1) for n in range(15)]
    groups = [tuple(every[n] for n, of in enumerate(chain_of) if of == c) for c in sorted(set(chain_of))]
    before = Document(
        id="a",
        text="x" * 15,
        chains=tuple(Chain(mentions=group, name="x") for group in groups),
        sub_chains=tuple((child, parent) for child, parent in links if child < parent < len(groups)),
    )
    after, central = with_central_chain(before, [every[n] for n in members], "x")
    assert [m.start for m in after.chains[central].mentions] == sorted(members)
    starts = sorted(m.start for chain in after.chains for m in chain.mentions)
    assert starts == sorted({*range(len(chain_of)), *members})
    order = TopologicalSorter()
    for link in after.sub_chains:
        order.add(*link)
    order.prepare()
