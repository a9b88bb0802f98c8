"""What each game brings to the web: its commands, its pages, and its part in play by post."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from django.urls import URLPattern

from campaign.core.commands import CommandForm
from campaign.games.dodecaedro import commands as dodecaedro_commands
from campaign.games.dodecaedro import pacing as dodecaedro_pacing
from campaign.games.dodecaedro import urls as dodecaedro_urls
from campaign.games.persona import commands as persona_commands
from campaign.games.persona import pacing as persona_pacing
from campaign.games.persona import urls as persona_urls
from campaign.games.ryuutama import commands as ryuutama_commands
from campaign.games.ryuutama import pacing as ryuutama_pacing
from campaign.games.ryuutama import urls as ryuutama_urls
from campaign.play_by_post.orders.running import Pacing


@dataclass(frozen=True)
class Kit:
    """A command's name is part of its route and of the stored log, so it never changes."""

    commands: Mapping[str, type[CommandForm]]
    routes: Sequence[URLPattern]
    pacing: Pacing


KITS = {
    "ryuutama": Kit(ryuutama_commands.COMMANDS, ryuutama_urls.urlpatterns, ryuutama_pacing.PACING),
    "persona": Kit(persona_commands.COMMANDS, persona_urls.urlpatterns, persona_pacing.PACING),
    "dodecaedro": Kit(dodecaedro_commands.COMMANDS, dodecaedro_urls.urlpatterns, dodecaedro_pacing.PACING),
}
