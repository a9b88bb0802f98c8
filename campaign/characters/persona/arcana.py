"""The arcana in a line each, for choosing one (P4)."""

from typing import Any

from django.utils.translation import gettext_lazy as _

from rules.persona.tables import Arcana

LINES: dict[Arcana, Any] = {
    Arcana.FOOL: _("Goes their own way, and is happier than anyone can explain."),
    Arcana.MAGICIAN: _("Has a gift that nobody has noticed yet, and keeps trying."),
    Arcana.PRIESTESS: _("Says little, hears everything, and can be trusted with it."),
    Arcana.EMPRESS: _("Looks after everyone, scolding included."),
    Arcana.EMPEROR: _("Takes charge and shields their own, sometimes too hard."),
    Arcana.HIEROPHANT: _("The calm one to whom others bring their troubles."),
    Arcana.LOVERS: _("Feels everything aloud, and lives for the people they love."),
    Arcana.CHARIOT: _("Thinks before starting, and then cannot be stopped."),
    Arcana.STRENGTH: _("At peace with their appetites, and cheerful on the worst day."),
    Arcana.HERMIT: _("Content alone, and looking for something within."),
    Arcana.FORTUNE: _("Watches coolly, and makes their own luck."),
    Arcana.JUSTICE: _("Reserved and even-handed, and cannot leave a wrong alone."),
    Arcana.HANGED_MAN: _("Swallows their doubts, and gives way for the sake of others."),
    Arcana.DEATH: _("Can let go of what is over, however much it hurts."),
    Arcana.TEMPERANCE: _("Patient, loyal, and at ease between opposites."),
    Arcana.DEVIL: _("Irreverent and ambitious, and enjoys every minute."),
    Arcana.TOWER: _("Always says “we”, and will pull strings to set things right."),
    Arcana.STAR: _("Hopeful, talkative, and wears no mask."),
    Arcana.MOON: _("Hard to read and slow to trust, but unafraid of the dark."),
    Arcana.SUN: _("Warm company to the end of the road, with no wish for power."),
    Arcana.JUDGEMENT: _("Uncovers every lie, to mend people and not to ruin them."),
}
# A tradition of the game, which is shown and never enforced.
RESERVED: dict[Arcana, Any] = {
    **dict.fromkeys((Arcana.MAGICIAN, Arcana.EMPEROR, Arcana.HIEROPHANT), _("By tradition, for men")),
    **dict.fromkeys((Arcana.PRIESTESS, Arcana.EMPRESS), _("By tradition, for women")),
}
