"""What each game brings to the web: its commands, its pages, and whom its table waits for."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from django.urls import URLPattern

from campaign.core.commands import CommandForm
from campaign.core.visibility import Viewer
from campaign.table.dodecaedro import commands as dodecaedro_commands
from campaign.table.dodecaedro import page as dodecaedro_page
from campaign.table.dodecaedro import urls as dodecaedro_urls
from campaign.table.persona import commands as persona_commands
from campaign.table.persona import page as persona_page
from campaign.table.persona import urls as persona_urls
from campaign.table.ryuutama import commands as ryuutama_commands
from campaign.table.ryuutama import page as ryuutama_page
from campaign.table.ryuutama import urls as ryuutama_urls


@dataclass(frozen=True)
class Kit:
    """A command's name is part of its route and of the stored log, so it never changes."""

    commands: Mapping[str, type[CommandForm]]
    routes: Sequence[URLPattern]
    waiting: Callable[[Viewer, Any], bool]


KITS = {
    "ryuutama": Kit(ryuutama_commands.COMMANDS, ryuutama_urls.urlpatterns, ryuutama_page.waiting),
    "persona": Kit(persona_commands.COMMANDS, persona_urls.urlpatterns, persona_page.waiting),
    "dodecaedro": Kit(dodecaedro_commands.COMMANDS, dodecaedro_urls.urlpatterns, dodecaedro_page.waiting),
}
