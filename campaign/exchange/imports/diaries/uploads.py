"""A diary on its way from the upload to the import: a folder in the data folder, which any worker can read.

An account has one at a time. The slow steps of a large one run in a subprocess, which leaves its progress there.
"""

import json
import logging
import secrets
import shutil
import subprocess
import threading
import time
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.files import File
from django.utils import translation
from django.utils.translation import gettext as _
from pydantic import TypeAdapter

from campaign.core.models import MemberRole, Membership
from campaign.core.subprocesses import WINDOWS_FLAGS, python_command
from campaign.exchange.imports.diaries import reading, sources, storing
from campaign.exchange.imports.diaries.notes import Draft
from campaign.exchange.imports.diaries.planning import titles_of
from campaign.exchange.imports.plans import Unreadable
from campaign.limits.spool import FREE_BYTES

READ, STORE = "read", "store"
KEPT_SECONDS, SILENT_SECONDS, REPORT_SECONDS = 24 * 3_600, 90, 0.3
SMALL_BYTES = 100_000  # an upload that unpacks to no more than this needs no subprocess
COMMAND = python_command(
    "import django; django.setup(); "
    "from campaign.exchange.imports.diaries.uploads import Upload; Upload(int(sys.argv[2])).work()"
)
DRAFT = TypeAdapter(Draft)

logger = logging.getLogger(__name__)


def sweep() -> None:
    for folder in (settings.DATA_DIR / "imports").glob("*"):
        with suppress(OSError):
            if time.time() - folder.stat().st_mtime > KEPT_SECONDS:
                shutil.rmtree(folder)


class Upload:
    def __init__(self, account: int) -> None:
        self.account, self.folder = account, Path(settings.DATA_DIR, "imports", str(account))

    def _read(self, name: str) -> dict[str, Any]:
        try:
            return dict(json.loads((self.folder / name).read_bytes()))
        except (OSError, ValueError):
            return {}

    def _write(self, name: str, data: bytes | dict[str, Any]) -> None:
        (beside := self.folder / secrets.token_hex(8)).write_bytes(
            data if isinstance(data, bytes) else json.dumps(data).encode()
        )
        beside.replace(self.folder / name)

    @cached_property
    def about(self) -> dict[str, Any]:
        """Its `token`, its `campaign`, the `names` of its files, and whether it is `small`."""
        return self._read("about.json")

    def is_for(self, member: Membership) -> bool:
        return self.about.get("campaign") == str(member.campaign_id)

    def receive(self, member: Membership, sent: Sequence["File[Any]"]) -> None:
        """Replace the account's last upload with these files, unless they are past a limit. Pasted text has no name."""
        new = self.folder.with_name(f"{self.account}-{secrets.token_hex(8)}")
        names = [file.name or "" for file in sent]
        try:
            new.mkdir(parents=True)
            if shutil.disk_usage(new).free < FREE_BYTES + sum(file.size for file in sent):
                raise OSError
            for n, file in enumerate(sent):
                with (new / str(n)).open("wb") as copy:
                    shutil.copyfileobj(file, copy)
            with sources.opened([(name, new / str(n)) for n, name in enumerate(names)]) as source:
                small = sum(file.size for file in source.files.values()) <= SMALL_BYTES
            self.discard()
            new.rename(self.folder)
        except OSError:
            raise Unreadable(
                _("The server has no room for that just now. Go back and try again in a moment.")
            ) from None
        finally:
            shutil.rmtree(new, ignore_errors=True)
        self.about = {
            "token": secrets.token_hex(8),
            "campaign": str(member.campaign_id),
            "names": names,
            "small": small,
        }
        self._write("about.json", self.about)

    def discard(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)

    def source(self) -> AbstractContextManager[sources.Source]:
        return sources.opened([(name, self.folder / str(n)) for n, name in enumerate(self.about["names"])])

    def pasted(self) -> str:
        return (self.folder / "0").read_text("utf-8") if self.about.get("names") == [""] else ""

    def draft(self) -> Draft | None:
        try:
            return DRAFT.validate_json((self.folder / "draft.json").read_bytes())
        except (OSError, ValueError):
            return None

    def save(self, draft: Draft) -> None:
        self._write("draft.json", DRAFT.dump_json(draft))

    def job(self) -> dict[str, Any]:
        """The `step` that is running and its `percent`, or nothing. A job that stops reporting counts as killed."""
        try:
            silent = time.time() - (self.folder / "job.json").stat().st_mtime > SILENT_SECONDS
        except OSError:
            return {}
        if silent:
            self._finish({"problems": [_interrupted()]})
            return {}
        return self._read("job.json") or {"step": READ, "percent": 0}

    def result(self) -> dict[str, Any]:
        """The `problems` or the `outcome` of the last step. Reading them deletes them."""
        found = self._read("result.json")
        (self.folder / "result.json").unlink(missing_ok=True)
        return found

    def start(self, step: str, *, replace: bool = False) -> None:
        """It does nothing if a step is running, as after a double tap."""
        job = {"step": step, "percent": 0, "replace": replace, "language": translation.get_language()}
        try:
            with (self.folder / "job.json").open("x") as file:
                json.dump(job, file)
        except OSError:
            return
        if self.about["small"]:
            self.work()
        else:
            threading.Thread(target=self._supervise, args=[_interrupted()], name="import", daemon=True).start()

    def _supervise(self, if_killed: str) -> None:
        ran = subprocess.run((*COMMAND, str(self.account)), check=False, creationflags=WINDOWS_FLAGS)
        if ran.returncode:
            self._finish({"problems": [if_killed]})

    def _finish(self, result: dict[str, Any]) -> None:
        with suppress(OSError):
            self._write("result.json", result)
        (self.folder / "job.json").unlink(missing_ok=True)

    def work(self) -> None:
        job, reported = self._read("job.json"), time.monotonic()

        def report(done: int, total: int) -> None:
            nonlocal reported
            if time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                with suppress(PermissionError):  # on Windows, while a worker is reading it
                    self._write("job.json", job | {"percent": 100 * done // total})

        with translation.override(job["language"]):
            try:
                self._finish(self._step(job, report))
            except Unreadable as error:
                self._finish({"problems": error.problems})
            except Exception:
                logger.exception("The import of a diary failed")
                self._finish({"problems": [_interrupted()]})

    def _step(self, job: dict[str, Any], report: reading.Report) -> dict[str, Any]:
        member = Membership.objects.get(user=self.account, campaign=self.about["campaign"], role=MemberRole.GM)
        with self.source() as source:
            if job["step"] == STORE and (draft := self.draft()):
                return {"outcome": storing.store(draft, source, member, replace=job["replace"], report=report).outcome}
            self.save(reading.read(source, str(member.campaign_id), titles_of(member.campaign), report))
        return {}


def _interrupted() -> str:
    return _("The import was interrupted. Try again.")
