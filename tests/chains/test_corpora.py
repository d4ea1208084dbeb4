import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.chains import casie_json, ecb_xml, hieve_xml, words_of, write_corpora

from eventkb.errors import InputError
from eventkb.ingest.news import corpora
from eventkb.ingest.news.corpora import read_annotated
from eventkb.ingest.news.corpora.assembly import TokenText


def test_an_ecb_file_reads_as_prose_with_its_chains():
    document = read_annotated(ecb_xml(), "renamed.xml")
    assert (document.id, document.url) == ("36_1ecbplus", "http://example.org/mill")
    assert document.title == "Fire destroys Arn mill"
    assert document.text == (
        'A fire broke out at the 90-year-old mill, and "nobody was hurt".\nThe blaze didn\'t spread.'
    )
    assert words_of(document) == [["Fire", "fire", "blaze"], ["destroys"], ["broke out"], ["spread"]]
    assert [mention.sentence for mention in document.chains[0].mentions] == [0, 1, 2]
    assert [chain.realis for chain in document.chains] == [None, None, None, "Other"]


def test_only_listed_sentences_count_as_annotated(tmp_path):
    (text,) = corpora.load_ecbplus(write_corpora(tmp_path) / "ecbplus")
    assert (text.topic, text.story, text.raw.chains) == (36, "36ecbplus", None)
    assert [text.is_annotated(m.field, m.start) for m in text.document.chains[0].mentions] == [
        True,
        True,
        False,
    ]
    assert corpora.load_ecbplus(tmp_path / "ecbplus", topics=corpora.DEV_TOPICS) == []


def test_eventstoryline_borrows_coreference_and_keeps_links_between_events(tmp_path):
    (text,) = corpora.load_eventstoryline(write_corpora(tmp_path) / "eventstoryline", tmp_path / "ecbplus")
    assert [words_of(text.document)[chain] for chain in text.climax] == [["Fire", "fire", "blaze"]]
    links = [(source.text, target.text, kind) for source, target, kind in text.document.relations]
    assert links == [("fire", "destroys", "PLOT_LINK:PRECONDITION")]


def test_hieve_tells_coreference_from_sub_events():
    document = read_annotated(hieve_xml(), "news/article-1.xml")
    assert document.id == "article-1"
    assert words_of(document) == [["raided", "raid"], ["arrested"]]
    assert document.sub_chains == ((1, 0),)
    assert [mention.sentence for mention in document.chains[0].mentions] == [1, 3]


def test_casie_hoppers_are_chains_and_offsets_are_repaired():
    document = read_annotated(casie_json(), "7.json")
    assert (document.id, document.title, document.date) == ("casie-7", "Bank hacked", "2017-01-03")
    assert words_of(document) == [["hacked", "breach"], ["leak"]]
    assert [chain.realis for chain in document.chains] == ["Actual", "Other"]
    breach = document.chains[0].mentions[1]
    assert document.text[breach.start : breach.end] == "breach"


def test_a_mention_that_is_not_in_the_text_is_reported(caplog):
    document = read_annotated(hieve_xml().replace(">arrested<", ">detained<"), "a.xml")
    assert (words_of(document), document.sub_chains) == ([["raided", "raid"]], ())
    assert "'detained' is not at offset" in caplog.text


def test_meantime_factuality_becomes_realis(tmp_path):
    (text,) = corpora.load_meantime(write_corpora(tmp_path) / "meantime")
    assert [(c.name, c.realis) for c in text.document.chains] == [("closes", "Actual"), ("dry up", "Other")]


def test_a_declaration_and_a_byte_order_mark_change_nothing():
    saved = "\ufeff<?xml version='1.0' encoding='UTF-16'?>\r\n<!-- saved -->\r\n" + hieve_xml()
    assert read_annotated(saved, "a.xml") == read_annotated(hieve_xml(), "a.xml")


@pytest.mark.parametrize(
    "content", ["", "A fire.", "<Document><p>Hi</p></Document>", '{"text": "cyberevent"}']
)
def test_other_content_is_left_to_other_readers(content):
    assert read_annotated(content, "a.xml") is None


@pytest.mark.parametrize(
    ("content", "corpus"),
    [
        (ecb_xml()[:-20], "ECB+"),
        (ecb_xml().replace(" sentence=", " line="), "ECB+"),
        (hieve_xml().replace("<Position>", "<Position>x"), "HiEve"),
        (casie_json().replace('"content"', '"body"'), "CASIE"),
    ],
    ids=["cut short", "no sentences", "no number", "no text"],
)
def test_a_damaged_file_is_named(content, corpus):
    with pytest.raises(InputError) as error:
        read_annotated(content, "broken")
    assert f"broken is not a valid {corpus} file" in str(error.value)


def test_entities_do_not_read_local_files(tmp_path):
    (tmp_path / "private").write_text("private words")
    (tmp_path / "article-1.xml").write_text(
        f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "private").as_uri()}">]>'
        "<ArticleInfo><Text>Said &e;</Text></ArticleInfo>"
    )
    assert corpora.load_hieve(tmp_path)[0].document.text == "Said "


def test_a_folder_without_the_corpus_is_reported(tmp_path):
    with pytest.raises(InputError, match="holds no HiEve files"):
        corpora.load_hieve(tmp_path)


TOKENS = st.sampled_from(["fire", "U", ".", ",", "-", '"', "'", "s", "100", "(", ")", "é"])


@given(st.lists(st.lists(TOKENS, min_size=1), min_size=1), st.booleans())
def test_every_token_is_found_at_its_offsets(sentences, has_title):
    text = TokenText(sentences, has_title=has_title)
    for number, words in enumerate(sentences):
        assert [text.mention(number, [place]).text for place in range(len(words))] == words
