"""A monster's picture goes wherever its catalogue's entry does."""

from campaign.catalogues import spreadsheet
from campaign.catalogues.copying import prepare_copy
from campaign.catalogues.models import CatalogueVersion
from campaign.catalogues.ryuutama.catalogues import MONSTERS
from campaign.core import illustrations
from campaign.exchange.imports.plans import Choices
from campaign.table.campaigns import create_campaign
from rules.ryuutama.monsters import PictureShown
from tests.web.diary import upload
from tests.web.inputs import picture
from tests.web.pages import form_with
from tests.web.test_board import give_the_wolf


def pictures_in(campaign):
    return [(one.picture, one.picture_shown) for one in MONSTERS.read(campaign).values() if one.picture]


def import_into(campaign, data):
    kind = next(kind for kind in campaign.game.imports if kind.name == "monsters")
    kind.plan(data, campaign).store(Choices(member=campaign.memberships.first(), key="k", replace=True))


def test_it_comes_back_from_a_csv_file_and_is_left_out_in_another_campaign(cast):
    code = upload(cast.gm)
    give_the_wolf(cast, picture=code, picture_shown=PictureShown.NEVER)
    file = spreadsheet.write(MONSTERS, MONSTERS.read(cast.campaign).values())
    give_the_wolf(cast, picture="", picture_shown=PictureShown.AT_ONCE)
    other = create_campaign("Another", cast.gm.member.user, "ryuutama")

    for campaign in (cast.campaign, other):
        import_into(campaign, file)

    assert (pictures_in(cast.campaign), pictures_in(other)) == ([(code, "never")], [])


def test_an_earlier_version_keeps_it_in_use(cast):
    code = upload(cast.gm)
    give_the_wolf(cast, picture=code)

    give_the_wolf(cast, picture="")

    assert [version.data.get("picture") for version in CatalogueVersion.objects.all()].count(code) == 1
    assert code in illustrations.in_use(cast.campaign)


def test_a_copy_from_another_campaign_brings_it(cast):
    code = upload(cast.gm)
    give_the_wolf(cast, picture=code)
    other = create_campaign("Another", cast.gm.member.user, "ryuutama")

    prepare_copy(MONSTERS, other, cast.campaign, replace=True)()

    assert pictures_in(other) == [(code, "recognised")]
    assert bytes(other.illustrations.get(code=code, fresh=False).data) == bytes(cast.campaign.illustrations.get().data)


def test_a_save_stores_at_most_ten_pictures_and_says_so(cast):
    action, data = form_with(cast.gm.read("new_listed", MONSTERS.kind), "Save")
    names = [*(f"stray{number}" for number in range(10)), "picture"]
    files = {f"{name}-upload": picture((40 + at, 40)) for at, name in enumerate(names)}

    refused = cast.gm.client.post(action, files | data | files)  # in the order of the files

    assert ("Only the first 10 pictures" in refused.text, cast.campaign.illustrations.count()) == (True, 10)
