import pytest
from support.views import guarded_page, running_chromium


# Not for the whole session: Playwright keeps an event loop running, and other tests start their own.
@pytest.fixture(scope="module")
def chromium():
    with running_chromium() as browser:
        yield browser


@pytest.fixture
def page(chromium):
    """A tab. The test fails if a script does, or if a request would leave the machine."""
    with guarded_page(chromium) as (tab, faults):
        yield tab
    assert faults == []


@pytest.fixture
def show(page, tmp_path):
    """Opens a page of ours from a file, as users do. It may ask for nothing else, and log nothing."""
    file = tmp_path / "page.html"
    requests, messages = set(), []
    page.on("request", lambda request: requests.add(request.url))
    page.on("console", lambda message: messages.append(message.text))

    def open_file(html):
        file.write_text(html, encoding="utf-8")
        page.goto(file.as_uri())
        return page

    yield open_file
    assert (requests, messages) == ({file.as_uri()}, [])
