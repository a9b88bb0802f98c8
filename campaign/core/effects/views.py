"""Drawing a list of effects again as its pickers change."""

import re
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST

from campaign.core.decorators import unlocked
from campaign.core.effects.fields import EffectsInput
from campaign.core.forms import Renderer
from campaign.core.visibility import gm_of


@unlocked
@require_POST
def pickers(request: HttpRequest, campaign_id: UUID) -> HttpResponse:
    campaign, name = gm_of(request, campaign_id).campaign, request.POST.get("field", "")
    language = campaign.game.effect_language(campaign, request.POST.get("language", ""))
    if language is None:
        return HttpResponse(status=204)
    widget = EffectsInput(language)
    name = name if re.fullmatch(r"[\w-]{1,80}", name) else "effects"
    value = widget.value_from_datadict(request.POST, {}, name)
    return HttpResponse(widget.render(name, value, renderer=Renderer()))
