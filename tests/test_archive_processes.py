"""Archives in processes of their own: limits under a cap on memory and time, and an export in the midst of play."""

import json
import os
import struct
import subprocess
import sys
import zipfile
from urllib.parse import urlsplit

import pytest
from django.db import connection

from campaign.exchange.archives import layout
from tests.server import environment
from tests.web.archiving import STORED, files_of, lines_of, packed

MB = 1024 * 1024
UNDER_A_CAP = """
import resource, sys
from campaign.server.cli.archives import import_archive
from campaign.server.cli.common import set_up
set_up("en")
import campaign.exchange.archives.importing, psutil
room = psutil.Process().memory_info().vms + 100 * 1024 * 1024
resource.setrlimit(resource.RLIMIT_AS, (room, room))
resource.setrlimit(resource.RLIMIT_CPU, (15, 15))
for path in sys.argv[1:]:
    try:
        import_archive(path, None, True)
    except SystemExit as refusal:
        print(refusal)
"""
WHILE_PLAYING = """
import sys, threading
from campaign.server.cli import main
from campaign.server.cli.archives import import_archive
from campaign.server.cli.common import set_up
set_up("en")
import_archive(sys.argv[1], None, False)
from campaign.exchange.archives import exporting, layout
from campaign.core.models import Campaign
from campaign.core.runner import Command
from campaign.table.commands import execute

def play():
    gm = Campaign.objects.get().memberships.first()
    who = str(gm.campaign.pieces.first().uuid)
    execute(Command("sheet.set", gm, {"character": who, "figure": "gold", "value": 4321}, "key"))
    print("played")

def interrupted(archive, part, campaign, write=exporting._write_part):
    if part is layout.PIECES:
        player = threading.Thread(target=play)
        player.start()
        player.join()
    return write(archive, part, campaign)

exporting._write_part = interrupted
main(["export", "el camino largo", sys.argv[2]])
"""


def run(script, folder, *arguments, **variables):
    variables |= {"DJANGO_SETTINGS_MODULE": "campaign.settings", "ANDANZAS_DATA_DIR": str(folder / "data")}
    command = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(command, env=environment() | variables, capture_output=True, encoding="utf-8", timeout=120)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def _declaring(data, size):
    """The last file in the directory claims another unpacked size."""
    at = data.rindex(b"PK\x01\x02") + 24
    return data[:at] + struct.pack("<I", size) + data[at + 4 :]


def _crowded(entries):
    one = packed({"x": b""})
    directory = one[one.index(b"PK\x01\x02") : one.index(b"PK\x05\x06")] * entries
    return directory + struct.pack("<4s4H2IH", b"PK\x05\x06", 0, 0, 1, 1, len(directory), 0, 0)


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
def test_past_each_limit_comes_a_quick_refusal(tmp_path):
    files = files_of(STORED.read_bytes())
    others = {name: data for name, data in files.items() if name != "members.jsonl"}
    endless = packed(others | {"members.jsonl": b" " * 120 * MB}, zipfile.ZIP_DEFLATED)
    bombs = [
        (b"", "the limit is 1.0\xa0GB"),
        (_declaring(endless, 3_000 * MB), "the limit is 2.0\xa0GB"),
        (_declaring(endless, 100), "cannot be unpacked"),
        (endless, "A line is longer than 4.0\xa0MB"),
        (_crowded(20_001), "more than 20000 files"),
        (_crowded(500_000), "more than 20000 files"),
        (packed(files | {"members.jsonl": b"[" * MB}), "nested too deeply"),
        (packed(files | {"portraits/1-picture.webp": bytes(11 * MB)}), "longer than 10.0\xa0MB"),
    ]
    paths = [tmp_path / f"{number}.zip" for number in range(len(bombs))]
    for path, (data, _message) in zip(paths, bombs, strict=True):
        path.write_bytes(data)
    os.truncate(paths[0], 1_025 * MB)

    said = run(UNDER_A_CAP, tmp_path, *paths, PYTHONUTF8="1").splitlines()

    assert [line for line, (_data, message) in zip(said, bombs, strict=True) if message not in line] == []


@pytest.mark.django_db(transaction=connection.vendor == "postgresql")
def test_an_export_is_one_moment_and_keeps_nobody_waiting(tmp_path):
    own = {}
    if connection.vendor == "postgresql":
        own["DATABASE_URL"] = (
            urlsplit(os.environ["DATABASE_URL"])._replace(path=connection.settings_dict["NAME"]).geturl()
        )

    said = run(WHILE_PLAYING, tmp_path, STORED, tmp_path / "out.zip", PYTHONUTF8="1", **own)

    files, before = files_of((tmp_path / "out.zip").read_bytes()), files_of(STORED.read_bytes())
    assert "played" in said
    assert json.loads(files["manifest.json"])["version"] == layout.VERSION
    assert lines_of(files, "pieces.jsonl") == lines_of(before, "pieces.jsonl")
    assert [line["id"] for line in lines_of(files, "events.jsonl")] == [
        line["id"] for line in lines_of(before, "events.jsonl")
    ]
