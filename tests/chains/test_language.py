from eventkb.inference.language import load_language, stock_language

TEXT = (
    "Protesters marched through Arn on Monday, and there were clashes near the older bridges. "
    "The police, who had been warned, said they couldn't stop the fires from spreading."
)


def parsed(language):
    return [(token.text, token.lemma_, token.tag_, token.dep_, token.head.i) for token in language(TEXT)]


def test_the_quicker_pipeline_parses_as_the_stock_one_and_leaves_it_alone():
    quick, stock = load_language(), stock_language()
    assert parsed(quick) == parsed(stock)
    assert ("clashes", "clash") in [token[:2] for token in parsed(quick)]
    assert stock.get_pipe("tok2vec").model.ops.use_blis
