import pytest
from support.answers import load_war


@pytest.fixture
def war(kb):
    return load_war(kb)
