"""A database from before the catalogues opens whole."""

from django.core.management import call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor

from campaign.catalogues.ryuutama.catalogues import MONSTERS, SPELLS
from campaign.core import codec
from campaign.core.models import Campaign
from tests.builders import monster


def test_an_older_bestiary_is_kept_and_the_new_catalogues_get_their_starters(transactional_db):
    MigrationExecutor(connection).migrate([("combats", "0001_initial")])
    campaign = Campaign.objects.create(name="Old", game_name="ryuutama")
    old = MigrationExecutor(connection).loader.project_state(("combats", "0001_initial")).apps
    entries = old.get_model("combats", "BestiaryEntry").objects
    kept = entries.create(campaign_id=campaign.pk, data=codec.dump(monster("ogre")))
    entries.create(campaign_id=campaign.pk, data=codec.dump(monster("gone")), removed=True)

    call_command("migrate", verbosity=0)

    assert MONSTERS.read(campaign) == {str(kept.uuid): monster("ogre")}
    assert (list(MONSTERS.read(campaign, removed=True).values()), len(SPELLS.read(campaign))) == ([monster("gone")], 40)
