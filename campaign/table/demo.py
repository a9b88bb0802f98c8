"""The demo: its accounts, and a sample campaign of each game."""

from django.db import transaction
from django.utils.translation import gettext as _

from campaign.accounts.models import User
from campaign.core.games import installed_games
from campaign.core.models import Campaign, MemberRole
from campaign.table import campaigns
from campaign.table.staging import Stage

USERNAMES = ("gm", "player1", "player2", "player3", "player4")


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
    for game in installed_games().values():
        if not run.filter(game_name=game.name).exists():
            campaign = campaigns.create_campaign(str(game.demo.title), users[0], game.name)
            players = [campaign.memberships.create(user=user, role=MemberRole.PLAYER) for user in users[1:]]
            stage = Stage(campaign, game.demo.seed)
            _write_a_table(stage)
            game.demo.play(stage, players)
    return run[0]


def _write_a_table(stage: Stage) -> None:
    rows = _(
        "d66\n"
        "11–26 Crumbs, string and 1d6+1 buttons.\n"
        "31–43 A shopping list, signed by [[table: Names]].\n"
        "44–56 Half a ticket. {{The other half is in the party's own luggage.}}\n"
        "61–65 2d6 seeds that are warm to the touch.\n"
        "66 A drawing of the party, asleep. {{It was made last night.}}"
    )
    stage.random_table(_("In a stranger's pockets"), rows)
