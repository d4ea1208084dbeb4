import pytest
from support.answers import load_news, load_war


@pytest.fixture
def war(kb):
    return load_news(load_war(kb))
