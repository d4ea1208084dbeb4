from eventkb.documents import Document
from eventkb.inference.central.pipeline import analyse_news


def test_the_central_chain_holds_one_named_event():
    text = "The Battle of Midway was fought a month after the Battle of the Coral Sea."
    [(document, choice)] = analyse_news([Document(id="a", text=text)])
    assert [mention.text for mention in document.chains[choice.chain].mentions].count("Battle") == 1
