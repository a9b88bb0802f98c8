"""The parts of the benchmark that `figures.py` measures: each builds its campaigns and hands them over."""

from collections.abc import Awaitable, Callable

from django.db import connection, transaction
from django.test import Client
from django.test.utils import CaptureQueriesContext

from benchmarks import campaigns, figures
from benchmarks.campaigns import Seat, Table
from benchmarks.figures import Figure
from benchmarks.server import Server
from campaign.accounts.models import User
from campaign.core.games import installed_games
from campaign.core.models import MemberRole
from campaign.table.campaigns import create_campaign
from campaign.table.staging import Stage

PAGES = "party fight fight/new diary diary/new log shop provisions journey house-rules scenes diary/book"
CATALOGUES = "spells herbs goods monsters"


def in_a_fight(monsters: int, players: int = 5) -> Table:
    """With a player's turn due."""
    table = campaigns.on_the_road(players)
    campaigns.fight(table, monsters)
    while table.stage.state.battle.current.monster:
        table.stage.do(table.stage.gm, "fight.act", action="pass")
    return table


@transaction.atomic
def sample(game: str) -> Table:
    """A game's sample campaign, with its GM alone signed in."""
    demo, users = installed_games()[game].demo, [User.objects.create_user(next(campaigns.NAMES)) for _ in range(5)]
    stage = Stage(create_campaign("Sample", users[0], game), demo.seed)
    demo.play(stage, [stage.campaign.memberships.create(user=user, role=MemberRole.PLAYER) for user in users[1:]])
    client = Client()
    client.force_login(users[0])
    return Table(stage, Seat(stage.gm, client.cookies["sessionid"].value), [])


def poll(server: Server) -> Awaitable[list[Figure]]:
    return figures.idle_poll(server.port, campaigns.on_the_road())


def actions(server: Server) -> Awaitable[list[Figure]]:
    return figures.actions(server.port, campaigns.on_the_road(), in_a_fight(4))


def history(server: Server) -> Awaitable[list[Figure]]:
    def pair(make: Callable[[], Table]) -> tuple[Table, Table]:
        large, small = make(), make()
        campaigns.give_history(large, 100_000, 1_000)
        campaigns.give_history(small, 1_000, 10)
        return large, small

    road, battle = pair(campaigns.on_the_road), pair(lambda: in_a_fight(4))
    return figures.long_history(server.port, {"Table": road, "Sheet": road, "Board": battle, "Diary": road})


def queries(server: Server) -> list[Figure]:
    def counted(table: Table) -> int:
        client = Client(SERVER_NAME="127.0.0.1")
        client.cookies["sessionid"] = table.gm.session
        client.get(f"{table.url}fight/")
        with CaptureQueriesContext(connection) as made:
            client.get(f"{table.url}fight/")
        return len(made)

    many, few = counted(in_a_fight(55)), counted(in_a_fight(3, players=2))
    return [Figure("Queries, 60 combatants to 5", f"{many} / {few}", "the same", many == few)]


def odds(server: Server) -> list[Figure]:
    return figures.odds(campaigns.on_the_road())


def load(server: Server) -> Awaitable[list[Figure]]:
    return figures.many_tables(server.port, [campaigns.on_the_road() for _ in range(50)], server.process)


def size(server: Server) -> Awaitable[list[Figure]]:
    table = in_a_fight(55)
    campaigns.give_history(table, 100, 10)
    paths = [*PAGES.split(), *(f"catalogues/{kind}" for kind in CATALOGUES.split())]
    paths += ["party/new", f"party/{table.players[0].character}"]
    urls = ["/", table.url, *(f"{table.url}{path}/" for path in paths)]
    return figures.first_load(server.port, table.gm.session, urls)
