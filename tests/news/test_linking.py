from dataclasses import replace
from itertools import permutations

import pytest
from support.news import add_with_central, annotated, cypher, news_graph

from eventkb.app.stories import infer_links, infer_stories
from eventkb.date_text import parse_dates
from eventkb.documents import Document, Reference
from eventkb.event_names import kind_of_name
from eventkb.inference.linking.evaluation import Outcome, scores
from eventkb.inference.linking.linker import Linker
from eventkb.inference.linking.scorers import Scorers
from eventkb.inference.linking.targets import index_targets
from eventkb.inference.linking.wikipedia import event_of
from eventkb.inference.weights import Weights
from eventkb.pages import Article, Link, OtherPage, Redirect, Revision
from eventkb.stories import KnownEvent


def page(title, dates, place=None, summary="", **fields):
    kind = kind_of_name(title)
    return Article(title=title, kind=kind, dates=parse_dates(dates), place=place, summary=summary, **fields)


WAR = page("Arn War", "1941–1945", "Arnland")
BATTLE = page("Battle of Tarrow", "4–7 June 1942", "Tarrow, Arnland", parents=("Arn War",))
QUAKE = page(
    "2020 Velmar earthquake",
    "30 October 2020",
    "Velmar, Ostria",
    "A strong earthquake struck the coast of Ostria near Velmar, toppling buildings and killing 80 people.",
)
SEASON = page("2008 Ostrian hurricane season", "June – November 2008")
STORM = page("Hurricane Berit (2008)", "3–20 July 2008", parents=(SEASON.title,))
CUP = page("1994 ARFA World Cup", "17 June – 17 July 1994")
EVENTS = [WAR, BATTLE, QUAKE, SEASON, STORM, CUP, page("Eastern Front (Arn War)", "1941–1944")]
INDEX = index_targets(KnownEvent(event_of(e, ["Great Northern Conflict"] * (e is WAR))) for e in EVENTS)
SCORERS = Scorers.load(Weights.links.shipped)


def linked(marked, date=None, central=False):
    """The event of the chain whose mentions stand in [brackets]; the first line is the headline."""
    lines = marked.split("\n")
    chain = [(part.split("]")[0], n) for n, line in enumerate(lines) for part in line.split("[")[1:]]
    title, _, text = marked.replace("[", "").replace("]", "").partition("\n")
    document = annotated("d", title, text, chain, date=date)
    references = Linker(document, [0] * central).link(INDEX, SCORERS).references
    return next((link.event for link in references if link.chain == 0), None)


@pytest.mark.parametrize(
    ("text", "date", "event"),
    [
        ("He fought in the [Battle] of Tarrow.", None, BATTLE),
        ("A wreck from the [Battle] of Tarrow was found on Monday.", "2019-10-21", BATTLE),
        ("It ended with the Great Northern [Conflict].", None, WAR),
        ("They won the 1994 World [Cup].", "2010-06-01", CUP),
        ("[Hurricane] Berit has weakened.", "2008-07-09", STORM),
        ("It was the worst since [Hurricane] Berit in 2008.", "2014-08-01", STORM),
        ("Tarrow was [attacked] on 4 June 1942.", None, BATTLE),
        ("They won the 1998 World [Cup].", None, None),
        ("They won the 1994 Cricket World [Cup].", None, None),
        ("[Hurricane] Berit has weakened.", "2014-08-01", None),
        ("[Hurricane] Berit has weakened.", "1996-07-09", None),
        ("The Second [Battle] of Tarrow was lost.", None, None),
        ("The [Battle] of Tarrow Bridge was lost.", None, None),
        ("The [Battle] of Tarrow in 1813 was lost.", None, None),
        ("It may be the [battle] of Tarrow's life.", None, None),
        (
            "Spain won the ARFA World [Cup]." + " It rained all day." * 20 + " It did in 1994.",
            "2010-07-12",
            None,
        ),
        ("Tarrow was [attacked] on Monday.", "2019-10-21", None),
        ("The [Battle] of Tarrow came first.\nThe [Battle] of Oxmoor came next.", None, None),
    ],
)
def test_names(text, date, event):
    assert linked(f"\n{text}", date) == (event and event.title)


def test_todays_news_is_not_linked_to_a_namesake_long_past():
    assert linked("\nThe [Battle] of Tarrow began on Monday.", "2019-10-21", central=True) is None
    looking_back = "\nVeterans marked the [Battle] of Tarrow on Monday."
    assert linked(looking_back, "2019-10-21", central=True) == BATTLE.title


UNNAMED = "Dozens dead after [quake] in Ostria\nA strong [tremor] toppled buildings near Velmar on Friday."


@pytest.mark.parametrize(
    ("text", "date", "event"),
    [
        (UNNAMED, "2020-10-31", QUAKE),
        (UNNAMED.replace("Friday", "30 October 2020"), None, QUAKE),
        (UNNAMED, None, None),
        (UNNAMED, "2020-10-20", None),
        (UNNAMED, "2020-11-28", None),
        (UNNAMED, "2021-10-31", None),
        (UNNAMED.replace("Velmar", "Korda").replace("Ostria", "Lemuria"), "2020-10-31", None),
        (UNNAMED.replace("Velmar", "Korda"), "2020-10-31", None),
        ("Ostria [votes] in Velmar\nAn [election] was held in Velmar, Ostria on Friday.", "2020-10-31", None),
    ],
)
def test_an_unnamed_central_event_needs_date_place_and_kind(text, date, event):
    assert linked(text, date, central=True) == (event and event.title)


def test_scores_count_a_link_to_an_absent_event_against_precision():
    pairs = ("A", "A"), ("A", None), ("A", "B"), (None, "B"), (None, None)
    found = scores([Outcome(expected, made and Reference(0, made, 0.9, "")) for expected, made in pairs])
    assert list(found.values()) == [3, 2, 3, 33.3, 33.3, 90]


NEWS = [
    annotated(
        "late", "Veterans recall Battle of Tarrow", "They met in Arnland.", [("Battle", 0)], date="1992-06-04"
    ),
    annotated("early", "Great Northern Conflict ends", "It is over.", [("Conflict", 0)], date="1945-05-09"),
    annotated(
        "aside",
        "Mayor resigns",
        "He served in the Arn War.",
        [("resigns", 0)],
        [("War", 1)],
        date="1960-01-01",
    ),
]


def infer(kb):
    return infer_links(kb), infer_stories(kb)


def test_the_order_of_news_pages_and_redirects_does_not_matter(kb):
    steps = [
        lambda: add_with_central(kb, *NEWS),
        lambda: kb.add_pages([WAR, BATTLE]),
        lambda: kb.add_pages([Redirect("Great Northern Conflict", "Arn War")]),
    ]
    graphs = []
    for order in permutations(steps):
        kb.reset()
        for add in order:
            add()
            infer(kb)
        graphs.append(news_graph(kb))
    assert [link[:3] for link in graphs[0]["links"]] == [
        ["aside", 1, "Arn War"],
        ["early", 0, "Arn War"],
        ["late", 0, "Battle of Tarrow"],
    ]
    assert all(graph == graphs[0] for graph in graphs)


def test_only_the_documents_that_a_change_concerns_are_linked_again(kb):
    add_with_central(kb, *NEWS)
    kb.add_pages([WAR, BATTLE])
    assert infer(kb) == (3, 3)
    assert infer(kb) == (0, 0)
    kb.add_pages([QUAKE])
    assert infer(kb) == (0, 0)
    kb.add_pages([replace(BATTLE, dates=parse_dates("2001"), revision=Revision(2))])
    assert infer(kb) == (1, 1)
    kb.add_pages([OtherPage("Arn War", Revision(2))])
    assert infer(kb) == (2, 0)
    assert news_graph(kb)["links"] == []


@pytest.mark.parametrize("store", ["store_signatures", "store_links"])
@pytest.mark.parametrize("changed", ["document", "event"])
def test_a_result_that_another_run_has_outdated_is_not_stored(kb, monkeypatch, store, changed):
    def change():
        if changed == "document":
            add_with_central(kb, replace(NEWS[1], id="late"))
        else:
            kb.add_pages([replace(BATTLE, dates=parse_dates("2001"), revision=Revision(2))])

    def overtaken(rows):
        change()
        monkeypatch.setattr(kb, "documents_due", lambda *steps: [])  # the other run only notes what is due
        infer_links(kb)
        monkeypatch.undo()
        getattr(kb, store)(rows)

    graphs = []
    for at_once in (False, True):
        kb.reset()
        add_with_central(kb, *NEWS)
        kb.add_pages([WAR, BATTLE, Redirect("Great Northern Conflict", "Arn War")])
        if at_once:
            monkeypatch.setattr(kb, store, overtaken)
            infer(kb)
        else:
            change()
        infer(kb)
        graphs.append(news_graph(kb) | {"keys": cypher(kb, "MATCH (t:_Tie) RETURN t.keys ORDER BY t.id")})
    assert graphs[0] == graphs[1]
    assert BATTLE.title not in {link[2] for link in graphs[1]["links"]}


def test_news_about_an_event_and_its_sub_events(kb, cli):
    add_with_central(kb, *NEWS)
    kb.add_pages([WAR, BATTLE, Redirect("Great Northern Conflict", "Arn War")])
    infer(kb)
    found = kb.news_about("arn war")
    assert [(a.id, a.event, a.predicted) for a in found] == [
        ("early", WAR.title, False),
        ("late", BATTLE.title, False),
    ]
    assert cli("news", "Battle of Tarrow", "--format", "csv").stdout.count("\n1992-06-04,late,") == 1
    cypher(
        kb,
        "MATCH (a)-[r:SUB_EVENT_OF]->(b) DELETE r "
        "CREATE (a)-[:PREDICTED_SUB_EVENT_OF {confidence: 0.8}]->(b)",
    )
    assert [a.predicted for a in kb.news_about("Arn War")] == [False, True]
    assert (
        len(kb.news_about("Arn War", stated_only=True))
        == len(kb.news_about("Arn War", min_confidence=0.9))
        == 1
    )


def test_a_rejected_sub_event_and_a_doubtful_link_are_left_out(kb):
    middle = page("Tarrow campaign", "1942", parents=(WAR.title,))
    add_with_central(kb, *NEWS)
    kb.add_pages([WAR, middle, replace(BATTLE, parents=())])
    infer(kb)
    cypher(
        kb,
        "MATCH (a:Event {title: 'Battle of Tarrow'}), (b:Event {title: 'Tarrow campaign'}) "
        "CREATE (a)-[:PREDICTED_SUB_EVENT_OF {confidence: 1.0}]->(b)",
    )
    [found] = kb.news_about(WAR.title)
    assert kb.news_about(WAR.title, min_confidence=found.confidence + 0.001) == []
    kb.reject(BATTLE.title, WAR.title)
    assert kb.news_about(WAR.title) == []


def named(text, date=None):
    """The chains that linking makes for a text in which the analysis found none."""
    found = Linker(Document(id="d", text=text, date=date, chains=())).link(INDEX, SCORERS)
    return [([m.text for m in found.chains[link.chain].mentions], link.event) for link in found.references]


def test_a_name_outside_every_chain_makes_one():
    assert named("He fought in the Battle of Tarrow. The Battle of Tarrow was lost.") == [
        (["Battle of Tarrow"] * 2, BATTLE.title)
    ]
    assert named("Hurricanes Berit and Olaf struck in 2008.") == [(["Berit"], STORM.title)]
    assert named("They won the World Cup in 1990 and 1994.") == [(["1994"], CUP.title)]


@pytest.mark.parametrize(
    "text",
    [
        "A ferry left Tarrow on Monday.",
        "Veterans of the battle met in Tarrow on Monday.",
        "The Arn War Memorial was cleaned on Monday.",
        "Berit Olsen was elected on Monday.",
        "The World Cup winner was born on 3 May 1994.",
    ],
)
def test_places_people_and_years_in_the_news_make_no_chain(text):
    assert named(text, "2019-10-21") == []


def test_link_texts_are_names_and_their_chains_come_and_go_with_the_events(kb):
    text = "Few returned to Arnland from the Saltmarsh Landings of June 1942."
    raw = Document(id="raw", text=text)
    links = (Link(BATTLE.title, text, 33, 51, "Lead", "", "prose"),)

    def add_news():
        kb.add_documents([raw])
        digests = kb.unanalysed("test")
        kb.store_analyses(
            [(replace(raw, chains=()), None)], digests=digests, analysis="test", method="default"
        )

    sources = [replace(source, links=links) for source in (WAR, QUAKE, CUP, SEASON)]
    steps = [add_news, lambda: kb.add_pages([BATTLE]), lambda: kb.add_pages(sources)]
    graphs = []
    for order in (steps, steps[::-1]):
        kb.reset()
        for add in order:
            add()
            infer(kb)
        graphs.append(news_graph(kb))
    assert graphs[0] == graphs[1]
    assert [link[:3] for link in graphs[0]["links"]] == [["raw", 0, BATTLE.title]]
    assert cypher(kb, "MATCH (m:Mention) RETURN m.text") == [["Saltmarsh Landings"]]
    assert (kb.document("raw").chains, kb.chain_ranks(["raw"])) == ((), {"raw": []})
    kb.add_pages([replace(source, links=(), revision=Revision(2)) for source in sources])
    infer(kb)
    assert cypher(kb, "MATCH (n:Chain|Mention) RETURN n") == []
