"""Importing a vault of 2,000 notes against one of 200, and what that costs another table meanwhile."""

import asyncio
import io
import random
import re
import time
import zipfile
from collections.abc import Awaitable
from statistics import median

from django.test.client import BOUNDARY, encode_multipart
from PIL import Image

from benchmarks import campaigns
from benchmarks.campaigns import PROSE, Table
from benchmarks.client import CSRF, Browser, Reply, timed, upload
from benchmarks.figures import Figure
from benchmarks.server import Server

FEW, MANY = 200, 2_000
MOST_LONGER, MOST_SLOWER, MOST_WAIT_MS = 12, 2, 1_000


def vault(notes: int) -> io.BytesIO:
    """A fifth of its notes are sessions, and a tenth have a picture. Each has links, a callout and a comment."""
    chance, file = random.Random(1), io.BytesIO()
    names = [f"Sessions/Session {n // 5 + 1}" if n % 5 == 0 else f"People/Person {n}" for n in range(notes)]
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for n, name in enumerate(names):
            links = " ".join(f"[[{chance.choice(names)}|someone]]" for _ in range(5))
            text = f"---\naliases: [Alias {n}]\n---\n{PROSE}\n\n{links}\n\n> [!note]\n> {PROSE}\n\n%%It is a lie.%%"
            if n % 10 == 0:
                picture = Image.frombytes("RGB", (40, 30), chance.randbytes(3_600)).resize((800, 600))
                picture.save(data := io.BytesIO(), "JPEG")
                archive.writestr(f"Files/{n}.jpg", data.getvalue())
                text += f"\n\n![[{n}.jpg]]"
            archive.writestr(f"{name}.md", text)
    file.name = "vault.zip"
    file.seek(0)
    return file


async def _import(port: int, table: Table, body: bytes) -> float:
    """The seconds from the upload, through the preview, until it is stored."""
    browser, url, began = Browser(port, table.gm.session), f"{table.url}import/diary/", time.perf_counter()

    async def when_ready() -> Reply:
        while 'id="progress"' in (reply := await browser.get(url, htmx=False)).text:
            await asyncio.sleep(0.25)
        return reply

    await asyncio.to_thread(upload, port, table.gm.session, url, body)
    fields = dict(re.findall(r'name="(token|was)" value="([^"]+)"', (await when_ready()).text))
    await browser.send(url, action="import", **fields)
    if (await when_ready()).status != 303:
        raise RuntimeError("The vault was not imported.")
    browser.close()
    return time.perf_counter() - began


async def _measure(server: Server, few: Table, many: Table, other: Table) -> list[Figure]:
    bodies = [encode_multipart(BOUNDARY, {"csrfmiddlewaretoken": CSRF, "file": vault(n)}) for n in (FEW, MANY)]
    browser, numbers = Browser(server.port, other.players[0].session), iter(range(1, 100_000))

    async def write() -> float:
        await asyncio.sleep(0.1)
        return await timed(browser.send(f"{other.url}diary/new/", number=next(numbers), text="Rain."), 302)

    async def beside(table: Table, body: bytes) -> tuple[float, list[float]]:
        importing, times = asyncio.create_task(_import(server.port, table, body)), []
        while not importing.done():
            times.append(await write())
        return await importing, times

    quiet = [await write() for _ in range(20)]
    (short, _times), (long, times) = await beside(few, bodies[0]), await beside(many, bodies[1])
    idle = median(quiet + [await write() for _ in range(20)])
    browser.close()
    ratio, slower, slowest = long / short, median(times) / idle, max(times)
    took = f"{long:.1f} s / {short:.1f} s = {ratio:.1f}"
    wrote = f"{median(times):.1f} ms / {idle:.1f} ms = {slower:.2f}"
    return [
        Figure("A vault of 2,000 notes to 200", took, f"≤ {MOST_LONGER}", ratio <= MOST_LONGER),
        Figure("Another table's write meanwhile", wrote, f"≤ {MOST_SLOWER}", slower <= MOST_SLOWER),
        Figure("The slowest of those", f"{slowest:.0f} ms", f"≤ {MOST_WAIT_MS} ms", slowest <= MOST_WAIT_MS),
    ]


def measure(server: Server) -> Awaitable[list[Figure]]:
    return _measure(server, *(campaigns.on_the_road(1) for _ in range(3)))
