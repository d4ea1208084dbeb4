"""Takes the pictures in docs/images from the demo: `eventkb demo`, then `python -m scripts.screenshots`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.views import guarded_page, running_chromium

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Name, command, height, and the text to click first.
PICTURES = (
    ("tree", ("tree", "World War II"), 630, "Battle of Midway"),
    ("central", ("central", "dunkirk-ends"), 560, None),
)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_chromium() as chromium:
        for name, command, height, clicked in PICTURES:
            file = Path(folder, f"{name}.html")
            subprocess.run(
                [sys.executable, "-m", "eventkb.app", "--demo", *command, "--html", file], check=True
            )
            with guarded_page(chromium, viewport={"width": 1280, "height": height}) as (page, _):
                page.goto(file.as_uri())
                if clicked:
                    page.get_by_text(clicked, exact=True).click()
                page.screenshot(path=IMAGES / f"{name}.png")


if __name__ == "__main__":
    main()
