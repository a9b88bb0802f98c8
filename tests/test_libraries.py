"""Where a library does not do what one would assume."""

import re
import subprocess
import sys
from pathlib import Path
from xml.etree.ElementTree import canonicalize

import psutil
import pytest
from django.contrib.staticfiles import finders
from django.templatetags.static import static
from lucide.templatetags.lucide import lucide
from markdown_it.ruler import Ruler
from PIL import ExifTags, Image

from campaign import hosting
from campaign.core import icons
from campaign.journal import markup
from campaign.maps import cutting


@pytest.mark.parametrize("name", ["sword", "dices", "message-circle"])
@pytest.mark.parametrize("styles", ["base", "book", "print"])
def test_an_icon_with_its_style_is_the_one_that_lucides_own_tag_draws(name, styles):
    theirs = lucide(name, size=None, aria_hidden="true", **{"class": "icon"})
    rule = re.search(r"^ *\.icon {(.*)}", Path(finders.find(f"css/{styles}.css")).read_text(), re.MULTILINE)[1]
    paint = "".join(f' {key}="{value}"' for key, value in re.findall(r"((?:fill|stroke)[-a-z]*): (\w+)", rule))

    ours = icons.svg(name).replace("<svg", f"<svg{paint}")

    assert canonicalize(ours).lower() == canonicalize(theirs, strip_text=True).lower()


def test_a_markdown_parser_is_ready_before_threads_share_it(monkeypatch):
    parser = markup._parser()
    monkeypatch.delattr(Ruler, "__compile__")

    assert "<em>Ana</em>" in parser.render("> | a |\n> |---|\n> | *Ana* |")


def test_a_map_is_turned_upright_though_its_camera_wrote_a_tag_wrongly(tmp_path):
    exif, photo = Image.Exif(), tmp_path / "photo"
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Make: "Maker"})
    text_as_resolution = exif.tobytes().replace(b"\x01\x0f\x00\x02", b"\x01\x1a\x00\x02")
    Image.new("RGB", (300, 2_000)).save(photo, "JPEG", exif=text_as_resolution)

    assert cutting.cut(photo, tmp_path) == {"width": 2_000, "height": 300, "depth": 2}


def test_the_machines_names_are_known_where_its_addresses_cannot_be_listed(monkeypatch):
    def refuse():
        raise PermissionError

    monkeypatch.setattr(psutil, "net_if_addrs", refuse)

    assert any(name.endswith(".local") for name in hosting._own_hosts(-1))


def test_a_server_loads_openpyxl_and_chardet_only_for_an_import():
    start = "import sys, campaign.wsgi; print('openpyxl' in sys.modules or 'chardet' in sys.modules)"

    assert subprocess.check_output([sys.executable, "-c", start], text=True).strip() == "False"


def test_only_static_files_go_without_the_headers_of_a_page(client, db):
    style, page = client.get(static("css/base.css")), client.get("/accounts/login/")
    style.close()

    assert style["X-Content-Type-Options"] == "nosniff"
    assert ("Referrer-Policy" in style, "Referrer-Policy" in page) == (False, True)
