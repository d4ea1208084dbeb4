"""Headless Chromium that reaches nothing but loopback and local files."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]
PATIENCE_MS = 60_000
MARKUP = '</script><img src=x onerror=alert(1)><!-- $data & "quotes"'


@contextmanager
def running_chromium():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    if path is None:
        pytest.skip("no Chromium on PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=FLAGS)


@contextmanager
def guarded_page(chromium, **options):
    """A tab, and the list of its faults: script errors, dialogs and requests that would leave the machine."""
    faults = []

    def is_outside(url):
        parts = urlsplit(url)
        return parts.scheme != "file" and parts.hostname not in ("localhost", "127.0.0.1")

    with chromium.new_context(**{"viewport": {"width": 1400, "height": 900}, **options}) as context:
        context.set_default_timeout(PATIENCE_MS)
        context.route(is_outside, lambda route: (faults.append(route.request.url), route.abort()))
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.dismiss()))
        yield page, faults
