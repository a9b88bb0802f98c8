"""The demo: its accounts, and a sample campaign of each game."""

from django.db import transaction
from django.utils.translation import gettext_lazy as _

from campaign.accounts.models import User
from campaign.core.models import Campaign, MemberRole
from campaign.games.dodecaedro import demo as dodecaedro
from campaign.games.persona import demo as persona
from campaign.games.ryuutama import demo as ryuutama
from campaign.table import campaigns
from campaign.table.staging import Stage

USERNAMES = ("gm", "player1", "player2", "player3", "player4")
# Each game's title, the seed of its dice, and what is played.
SAMPLES = {
    "ryuutama": (_("The Road to Saltmere"), 3, ryuutama.play),
    "persona": (_("The Last Train"), 1, persona.play),
    "dodecaedro": (_("The Company of the Ninth Lock"), 2, dodecaedro.play),
}


class NameTaken(Exception):
    """A real account has one of the demo's names, and its password must not be replaced."""


@transaction.atomic
def install(password: str) -> Campaign:
    """Adds each campaign once, and returns the first. Later runs only set the accounts' password."""
    users = []
    for username in USERNAMES:
        user = User.objects.named(username).first() or User(username=username, is_demo=True)
        if not user.is_demo:
            raise NameTaken(user.username)
        if not user.check_password(password):  # setting it again would sign everyone out
            user.set_password(password)
            user.save()
        users.append(user)
    run = Campaign.objects.filter(memberships__user=users[0]).order_by("created")
    for game, (title, seed, play) in SAMPLES.items():
        if not run.filter(game=game).exists():
            campaign = campaigns.create_campaign(str(title), users[0], game)
            players = [campaign.memberships.create(user=user, role=MemberRole.PLAYER) for user in users[1:]]
            play(Stage(campaign, seed), players)
    return run[0]
