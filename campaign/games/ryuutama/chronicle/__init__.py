"""How the diary's drafts tell a journey, and sum up an adventure."""

from campaign.games.ryuutama.chronicle import days, hindsight, summary
from campaign.games.ryuutama.chronicle.sentences import SENTENCES
from campaign.journal.drafts import Chronicle

CHRONICLE = Chronicle(
    sentences=SENTENCES,
    retell=lambda notes: days.retell(hindsight.named(notes)),
    blows=("attack.made", "spell.cast", "ability.used"),
    falls=("foe.defeated", "foe.subdued"),
    arrivals=("fight.enemies_joined", "fight.allies_joined"),
    sightings=("fight.recognised",),
    gathered=(
        *("party.joined", "health.boosted", "health.sleepless", "march.critical", "march.failure", "condition.cured"),
        *(code for code in SENTENCES if code.startswith(("ailing.", "status.died"))),
    ),
    once=("spell.cast", "skill.played", "condition.cured", "carry.lifted", "march.hard", "meal.short"),
    dawns=tuple(code for code in SENTENCES if code.startswith(("day.", "days."))),
    fight_openings=("fight.began", "fight.at_night"),
    new_paragraph=("adventure.began", "time.days_passed", "journey.planned"),
    turning_points=("day.", "days.", "journey.", "meal.hungry", "meal.thirsty"),
    last_adventure=summary.last_adventure,
)
