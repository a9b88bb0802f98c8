"""Draw the home screen's PNG icons from their SVG files: `python scripts/draw_icons.py CHROMIUM`."""

import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "static"
# Each icon's source and its side in pixels. Apple rounds the corners itself, so its icon fills the square.
ICONS = {
    "192": ("icon.svg", 192),
    "512": ("icon.svg", 512),
    "maskable": ("icons/maskable.svg", 512),
    "apple": ("icons/maskable.svg", 180),
    "badge": ("icons/badge.svg", 96),
}

if __name__ == "__main__":
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=sys.argv[1]).new_page()
        for name, (source, side) in ICONS.items():
            page.set_viewport_size({"width": side, "height": side})
            page.goto((STATIC / source).as_uri())
            page.screenshot(path=STATIC / "icons" / f"{name}.png", omit_background=True)
