"""Remake docs/viewer.png from a model's real output. Needs playwright and Chromium.

python scripts/viewer_screenshot.py [--model NAME_OR_FOLDER] [-o FILE]
"""

import argparse
import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

from corefkit import Document
from corefkit.models import load
from corefkit.output.viewer import render_page

TEXT = """\
Marta Okafor runs a small bakery in Leeds. She opened it in 2019 with her brother Daniel, who \
had lost his job at a hotel.

When the city closed the old bridge, the bakery lost half of its customers. Daniel wanted to sell \
the ovens, but Marta refused to part with them. "I will find another way," she told him.

Okafor bought a van and painted it yellow. Her brother now drives the van to six villages, and he \
is usually back by noon."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--chromium", default="chromium", help="the browser's name or path")
    parser.add_argument("-o", "--output", default=Path(__file__).parents[1] / "docs/viewer.png")
    arguments = parser.parse_args()
    program = shutil.which(arguments.chromium)
    if not program:
        parser.error(f"cannot find {arguments.chromium}. Install it, or give --chromium")

    document = load(arguments.model).resolve(Document(TEXT, id="bakery"))
    for entity in document.entities:
        print(entity.id, [mention.text for mention in entity.mentions])
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=program, args=["--disable-gpu"])
        page = browser.new_page(viewport={"width": 1040, "height": 500}, device_scale_factor=1.5)
        page.set_content(render_page(document))
        # The last mention's tip hides none of the text.
        page.locator("mark").last.hover()
        page.screenshot(path=arguments.output)
        browser.close()


if __name__ == "__main__":
    main()
