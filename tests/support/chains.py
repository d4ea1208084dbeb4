"""Small annotated files in the corpora's formats."""

import json

SENTENCES = [
    "http : / / example . org / mill",
    "Fire destroys Arn mill",
    'A fire broke out at the 90 - year - old mill , and " nobody was hurt " .',
    "The blaze didn ' t spread .",
]


def ecb_xml(name="36_1ecbplus", *, storyline=False):
    """An ECB+ file, or its EventStoryLine twin, which has a climax and links but no coreference."""
    words = [(number, word) for number, line in enumerate(SENTENCES) for word in line.split()]
    ids = {word: index for index, (_, word) in enumerate(words, 1)}
    tokens = "".join(f'<token t_id="{i}" sentence="{n}">{w}</token>' for i, (n, w) in enumerate(words, 1))
    events = ["Fire", "destroys", "fire", "broke out", "blaze", "spread"]
    marks = ""
    for number, event in enumerate(events, 1):
        tag = "NEG_ACTION_OCCURRENCE" if event == "spread" else "ACTION_OCCURRENCE"
        climax = ' climaxEvent="TRUE"' if storyline and event == "fire" else ""
        anchors = "".join(f'<token_anchor t_id="{ids[word]}"/>' for word in event.split())
        marks += f'<{tag} m_id="{number + 10 * storyline}"{climax}>{anchors}</{tag}>'
    marks += (
        f'<ACTION_OCCURRENCE m_id="90"/><LOC_FAC m_id="91"><token_anchor t_id="{ids["mill"]}"/></LOC_FAC>'
    )
    if storyline:
        links = (
            '<PLOT_LINK relType="PRECONDITION"><source m_id="13"/><target m_id="12"/></PLOT_LINK>'
            '<TLINK relType="CONTAINS"><source m_id="91"/><target m_id="13"/></TLINK>'
        )
    else:
        links = (
            '<CROSS_DOC_COREF><source m_id="1"/><source m_id="3"/><target m_id="90"/></CROSS_DOC_COREF>'
            '<INTRA_DOC_COREF><source m_id="3"/><source m_id="5"/><target m_id="90"/></INTRA_DOC_COREF>'
        )
    body = f"{tokens}<Markables>{marks}</Markables><Relations>{links}</Relations>"
    return f'<Document doc_name="{name}.xml">{body}</Document>'


def hieve_xml():
    text = "Police raided a flat. Two men were arrested. The raid took an hour."
    events = "".join(
        f"<EventMentionInfo><ID>{number}</ID><AnchorText>{word}</AnchorText>"
        f"<Position>{text.rindex(word)}</Position></EventMentionInfo>"
        for number, word in enumerate(["raided", "arrested", "raid"], 1)
    )
    links = "".join(
        f"<HierarchyRelationInfo><SuperEventID>{parent}</SuperEventID><SubEventID>{child}</SubEventID>"
        f"<Type>{kind}</Type></HierarchyRelationInfo>"
        for parent, child, kind in [(1, 3, "Coref"), (1, 2, "SuperSub"), (3, 2, "SuperSub")]
    )
    body = f"<Text>{text}</Text><Events>{events}</Events><Relations>{links}</Relations>"
    return f"<ArticleInfo>{body}</ArticleInfo>"


def casie_json():
    text = "Thieves hacked a bank. The breach was small. They may leak the files."

    def event(word, realis, error=0):
        return {"realis": realis, "nugget": {"text": word, "startOffset": text.index(word) + error}}

    hoppers = [[event("breach", "Actual", 1), event("hacked", "Actual")], [event("leak", "Other")]]
    return json.dumps(
        {
            "content": text,
            "sourcefile": "7.txt",
            "cyberevent": {"hopper": [{"events": events} for events in hoppers]},
            "info": {"title": "Bank hacked", "date": "2017_01_03", "link": "https://example.org/7"},
        }
    )


def write_corpora(folder):
    files = {
        "ecbplus/ECB+/36/36_1ecbplus.xml": ecb_xml(),
        "ecbplus/ECBplus_coreference_sentences.csv": (
            "Topic,File,Sentence Number\n36,1ecbplus,1\n36,1ecbplus,2\n"
        ),
        "eventstoryline/36/36_1ecbplus.xml.xml": ecb_xml(storyline=True),
        "hieve/article-1.xml": hieve_xml(),
        "casie/annotation/7.json": casie_json(),
        "meantime/5_Plant.xml.conll": (
            "1\tPlant\t_\t_\t_\t_\n2\tcloses\tB-E-1\tB-CERTAIN-1\tB-POS-1\tB-NON_FUTURE-1\n\n"
            "3\tJobs\t_\t_\t_\t_\n4\tmay\t_\t_\t_\t_\n"
            "5\tdry\tB-E-2\tB-POSSIBLE-2\tB-POS-2\tB-FUTURE-2\n6\tup\tI-E-2\tI-POSSIBLE-2\tI-POS-2\tI-FUTURE-2\n"
        ),
    }
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content, encoding="utf-8")
    return folder


def words_of(document):
    return [[mention.text for mention in chain.mentions] for chain in document.chains]
