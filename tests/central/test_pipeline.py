import numpy as np
from support.news import annotated

from eventkb.app.demo import SAMPLE
from eventkb.documents import Document
from eventkb.inference.central.evidence import Evidence
from eventkb.inference.central.model import load_model
from eventkb.inference.central.pipeline import analyse_news
from eventkb.inference.central.reader import Passage, passage_of
from eventkb.inference.central.synonyms import kinship
from eventkb.inference.chains import analyse
from eventkb.inference.encoder import END, START, word_pieces
from eventkb.ingest.news import read_documents


def test_the_central_chain_holds_one_named_event():
    text = "The Battle of Midway was fought a month after the Battle of the Coral Sea."
    [(document, choice)] = analyse_news([Document(id="a", text=text)])
    assert [mention.text for mention in document.chains[choice.chain].mentions].count("Battle") == 1


def test_a_verb_is_joined_to_the_noun_for_it_and_not_to_its_namesake():
    text = (
        "Arnport's mayor, Ada Vale, stepped down on Monday after a row over the harbour budget. "
        "Her resignation takes effect in May. Her predecessor, Tom Leeds, resigned in 1998."
    )
    [(document, choice)] = analyse_news([Document(id="a", title="Arnport mayor quits", text=text)])
    words = [mention.text.split()[0] for mention in document.chains[choice.chain].mentions]
    assert words == ["quits", "stepped", "resignation"]


def test_rivals_for_the_central_event_are_not_joined_in_its_chain():
    [article] = [document for document in read_documents([SAMPLE / "news"]) if document.id == "greensboro"]
    analysis = next(analyse([article]))
    evidence = Evidence(analysis.parse, analysis.triggers, analysis.heads)
    candidates = np.array(analysis.parse.words)[evidence.heads]
    # Given, since the 8-bit networks' probabilities differ a little between processors.
    chances = {"closes": 0.8, "closed": 0.6, "threat": 0.4, "protest": 0.4}
    membership = np.array([chances.get(word, 0) for word in candidates], np.float32)
    words = set(candidates[load_model().ranker.verdict(evidence, membership).members])
    events = {"closes", "closed"}, {"threat"}, {"sit-in", "protest"}
    assert sum(not words.isdisjoint(event) for event in events) == 1
    assert words == {"closes", "closed"} and set(chances) <= set(candidates)


def test_of_given_chains_the_one_with_most_central_mentions_wins():
    text = "A fire gutted a mill on Monday.\nThe blaze began at noon.\nNobody was hurt in the fire."
    chains = [("Fire", 0)], [("fire", 1), ("blaze", 2), ("fire", 3)], [("hurt", 3)]
    [(document, choice)] = analyse_news([annotated("a", "Fire guts mill", text, *chains)])
    assert len(document.chains[choice.chain].mentions) == 3


def test_kinship_knows_synonyms_inflections_and_general_words():
    found = kinship(["quits", "resignation", "crash", "incident", "teapot"])
    assert np.argwhere(np.triu(found.synonyms, 1)).tolist() == [[0, 1]]
    assert np.argwhere(found.covers).tolist() == [[3, 2]]


def test_the_reader_sees_the_opening_and_the_words_around_candidates():
    lead = "A ferry sank off the coast of Arnport on Monday morning."
    text = f"{lead}\nThe sea was calm.\nDivers searched."
    analysis = next(analyse([Document(id="a", title="Ferry sinks", text=text)]))
    heads = np.array([analysis.parse.words.index(word) for word in ("sank", "searched")])
    for headline in (True, False):
        evidence = Evidence(analysis.parse, analysis.triggers, heads, headline=headline)
        passage = passage_of(evidence, np.array([1, 0]))
        opening = [START, *headline * [*word_pieces("Ferry sinks"), END], *word_pieces(lead), END]
        assert passage.pieces.tolist() == [*opening, *word_pieces("Divers searched."), END]
        assert (passage.parts == 0).sum() == len(opening)
        assert passage.pieces[passage.places].tolist() == word_pieces("searched sank")


def test_the_reader_takes_more_pieces_than_it_has_positions():
    pieces = np.array(word_pieces("rain") * 700)
    [chance] = load_model().ranker.reader.predict(Passage(pieces, np.ones_like(pieces), np.array([650])))
    assert 0 <= chance <= 1
