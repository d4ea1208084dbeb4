"""A small invented war, for every reader to ask about."""

from support.news import annotated
from support.pages import article, link, predict, run

from eventkb.documents import Document
from eventkb.pages import Redirect


def load_war(kb):
    kb.add_pages(
        [
            article(
                "Arn War",
                dates="1810 – 1815",
                kind="conflict",
                summary="The Arn War was fought between Arnland and the Vale over the river tolls.",
                names=("Toll War",),
                links=[
                    link("Siege of Arn", "General Orlo surrendered his sword after the Siege of Arn."),
                    link("Raid on Kell", "The granaries burned in the Raid on Kell.", section="Course"),
                ],
            ),
            article(
                "Coast campaign", "Arn War", dates="March 1811 – May 1813", summary="It cleared the coast."
            ),
            article(
                "Siege of Arn",
                "Coast campaign",
                dates="3–25 June 1812",
                kind="battle",
                place="Arn, Arnland",
                summary="The Siege of Arn starved the capital into surrender.",
                links=["Coast campaign"],
            ),
            article("Battle of Vale (1811)", "Coast campaign", dates="4 May 1811", kind="battle"),
            article("Battle of Vale (1814)", "Arn War", dates="9 October 1814", kind="battle"),
            article("Storming of the Mill", "Siege of Arn", summary="Sappers took the mill by night."),
            article("Raid on Kell", dates="2 February 1812", summary="Horsemen raided the town of Kell."),
            article("Ambush at Dun", summary="An ambush in the hills."),
            article("Battle of Old Ford", "Elder Wars", dates="2 September 31 BC", kind="battle"),
            article("Iran–Iraq talks", dates="1988", summary="Talks held on 9/11 of that year."),
            Redirect("Great Northern Quarrel", "Arn War"),
            Redirect("AW1", "Arn War"),
        ]
    )
    predict(kb, "Raid on Kell", "Arn War", 0.8, "The granaries burned in the Raid on Kell.")
    predict(kb, "Ambush at Dun", "Raid on Kell", 0.6)
    return kb


def load_news(kb):
    """Two reports: one is linked to the siege, as a model would link it."""
    kb.add_documents(
        [
            annotated(
                "siege",
                "Capital besieged",
                "Troops besieged it.",
                [("besieged", 0), ("besieged", 1)],
                date="1812-06-04",
            ),
            Document(
                id="prices",
                title="=Grain prices soar",
                text='Bread <costs> "more"\x0b in Lomond.\r\nAgain.',
                date="1813-01-02",
            ),
        ]
    )
    run(
        kb,
        """MATCH (d:Document {id: 'siege'})-[:HAS_CHAIN]->(c), (e:Event {title: 'Siege of Arn'})
        CREATE (d)-[:CENTRAL_EVENT {method: 'test', score: 1.0}]->(c)-[:REFERS_TO {confidence: 0.7}]->(e),
               (d)-[:IN_STORY]->(:Story:_EventKB {id: 'siege', name: 'The siege'})""",
    )
    return kb
