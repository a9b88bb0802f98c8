import json
import os
import random
import subprocess
import sys
import zlib
from base64 import urlsafe_b64encode
from pathlib import Path

import pytest
from django.conf import settings

from campaign.exchange.imports import files
from campaign.exchange.imports.plans import Unreadable

REFUSALS = {
    "size": "larger than 10 MB",
    "rows": "more than 10000 rows",
    "entries": "at most 1000 entries",
    "columns": "more than 200 columns",
    "cell": "a cell that never ends",
    "unpacked": "too large once unpacked",
    "false size": "damaged",
    "tags": "too large once unpacked",
    "far row": "more than 10000 rows",
    "far columns": "too large once unpacked",
    "entities": "damaged",
    "deep": "more than 40 levels",
    "just too deep": "more than 40 levels",
    "values": "more than 500000 values",
}


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_past_each_limit_comes_a_quick_refusal():
    command = [sys.executable, "-m", "tests.imports.past_the_limits"]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.settings"}

    ran = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, timeout=120)

    assert ran.returncode == 0, ran.stderr.decode()
    results = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [name for name, message in results if REFUSALS[name] in message] == list(REFUSALS)


def test_a_preview_carries_the_largest_file_and_no_more():
    packed = files.packed(noise := random.Random(1).randbytes(files.MAX_BYTES))

    assert (files.unpacked(packed) == noise, len(packed) < settings.DATA_UPLOAD_MAX_MEMORY_SIZE - 2**20) == (True, True)
    with pytest.raises(Unreadable, match="larger than 10 MB"):
        files.unpacked(urlsafe_b64encode(zlib.compress(bytes(files.MAX_BYTES * 2), 1)).decode())
    with pytest.raises(Unreadable, match="did not arrive whole"):
        files.unpacked(files.packed(b"name,price,size")[:-8])
