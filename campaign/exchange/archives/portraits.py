"""Format 1 kept portraits in a file of their own, under ids. They are read as illustrations, under codes."""

from campaign.characters.models import Character
from campaign.core import pictures
from campaign.core.forms import is_uuid
from campaign.exchange.archives import layout, unpacking
from campaign.exchange.archives.layout import Part
from campaign.exchange.archives.unpacking import Package
from campaign.exchange.archives.validation import Line, require


class OldPortraits:
    def __init__(self, package: Package) -> None:
        self._package = package
        self._ids: dict[str, str] = {}  # by code

    def upgraded(self, part: Part, line: Line) -> Line:
        """Any line of an archive in format 1, with its portrait as today's format has it."""
        if part is layout.PORTRAITS:
            return self._illustration(line)
        if part is layout.ILLUSTRATIONS:
            require(str(line.get("code")) not in self._ids, "code")
        elif part.model is Character and "portrait" in line:
            uuid = line["portrait"]
            require(uuid is None or (is_uuid(uuid) and self._ids.get(_code(uuid)) == uuid), "portrait")
            return line | {"portrait": _code(uuid) if uuid else ""}
        return line

    def _illustration(self, line: Line) -> Line:
        require(is_uuid(line.get("id")), "id")
        require(line.get("content_type") == pictures.CONTENT_TYPE, "content_type")
        require(isinstance(line.get("picture"), str), "picture")
        code, data = _code(line["id"]), self._package.read(line["picture"], pictures.MAX_BYTES)
        self._ids[code] = line["id"]
        width, height = unpacking.picture_size(data)
        files = {"picture": data, "thumbnail": data}  # a small square serves as its own thumbnail
        return {"code": code, "uploader": None, "fresh": False, "width": width, "height": height, **files}


def _code(uuid: str) -> str:
    return uuid.replace("-", "")[:10]
