"""Candidate pairs and their labels, as Cypher gives them."""

from support.pages import article, link, run

from eventkb.pairs import Labelled


def labels(kb, **options):
    ordered = (pair if pair.a < pair.b else pair.reversed() for pair in kb.labels(**options))
    return {(pair.a, pair.b): pair.label for pair in ordered}


def chain():
    return [
        article("A battle", "B campaign", links=["C War", "D siege", "E raid"]),
        article("B campaign", "C War"),
        article("C War", links=["B campaign", "A battle"]),
        article("D siege", "C War"),
        article("E raid"),
    ]


def test_a_pair_comes_once_with_its_links_both_ways_in_reading_order(kb):
    first, second = link("Z War", "First, the Z War."), link("Z War", "The Z War again.", section="Later")
    kb.add_pages([article("Z War", links=["A raid"]), article("A raid", links=[first, "Arnland", second])])
    [pair] = kb.candidates()
    assert (pair.a, pair.b) == ("A raid", "Z War")
    assert [(found.sentence, found.section) for found in pair.a_to_b] == [first[1:5:3], second[1:5:3]]
    assert [found.sentence[found.start : found.end] for found in pair.b_to_a] == ["A raid"]


def test_titles_keep_to_the_pairs_among_them(kb):
    kb.add_pages(chain())
    assert len(list(kb.candidates())) == 4
    assert [pair[:2] for pair in kb.candidates(["C War", "B campaign", "E raid"])] == [
        ("C War", "B campaign")
    ]
    assert labels(kb, titles=["A battle", "C War"]) == {("A battle", "C War"): "sub"}


def test_labels_follow_the_closure_and_leave_out_events_of_which_nothing_is_stated(kb):
    kb.add_pages(chain())
    assert labels(kb) == {
        ("A battle", "C War"): "sub",
        ("A battle", "D siege"): "none",
        ("B campaign", "C War"): "sub",
    }


def test_a_hidden_event_carries_no_label_through(kb):
    kb.add_pages([*chain(), article("F skirmish", "A battle")])
    assert labels(kb, hidden=["B campaign"]) == {
        ("A battle", "C War"): "none",
        ("A battle", "D siege"): "none",
    }


def test_rulings_label_a_pair_and_outrank_the_closure(kb):
    kb.add_pages(chain())
    kb.reject("A battle", "C War")
    kb.reject("E raid", "A battle")
    kb.confirm("A battle", "D siege")
    assert sorted(pair for pair in kb.labels() if pair.ruled) == [
        Labelled("A battle", "C War", "none", True),
        Labelled("A battle", "D siege", "sub", True),
        Labelled("A battle", "E raid", "none", True),
    ]


def test_stacked_diamonds_and_a_cycle_are_labelled_at_once(kb):
    pages = [
        article("Top 30", links=["Top 0"]),
        article("Ring 1", "Ring 2", links=["Ring 2"]),
        article("Ring 2", "Ring 1"),
    ]
    for level in range(30):
        pages.append(article(f"Top {level}", f"Left {level}", f"Right {level}"))
        pages += [article(f"{side} {level}", f"Top {level + 1}") for side in ("Left", "Right")]
    kb.add_pages(pages)
    assert labels(kb) == labels(kb, hidden=["Left 7"]) == {("Top 0", "Top 30"): "sub"}


def test_other_peoples_events_are_no_candidates(kb):
    run(kb, "CREATE (a:Event {title: 'A'})-[:LINKS_TO]->(b:Event {title: 'B'})<-[:SUB_EVENT_OF]-(a)")
    assert not list(kb.candidates()) and not list(kb.labels())
