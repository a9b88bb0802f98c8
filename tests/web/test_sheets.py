import io

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from campaign.characters.ryuutama.edits import Describe
from campaign.core.commands import digest
from tests.builders import Faces
from tests.web.casts import PICKS
from tests.web.inputs import picture
from tests.web.pages import text_of
from tests.web.scenes import soup


def test_creation_shows_what_the_others_picked(cast):
    page = text_of(cast.ben.read("create_character"))

    assert "Makes things, and mends them. Butcher, Craft and Repair Anabel and Benito" in page
    assert "Rolls direction, with INT+INT. Anabel" in page


def test_the_preview_shows_gold_and_load_before_anything_is_made(cast):
    page = text_of(cast.ana.read("preview_character", **PICKS, buy_tent=2, buy_pet=1))

    assert "HP 12 MP 12 Load 10/12 210 G left" in page
    assert "costs 1150 G" in cast.ana.read("preview_character", **PICKS, buy_riding_animal=1)


def test_the_gm_enters_a_veteran_and_hands_it_to_a_player_who_then_runs_two(cast):
    veteran = cast.gm.do("traveller.enter", name="Old Tom", level=7, max_hp=33, **PICKS | {"str": 12}).new_id
    assert cast.ana.send("check", character=veteran, tap="str+str").status_code == 403

    cast.gm.post("hand_over", veteran, player=cast.ana.member.uuid)

    assert [cast.ana.send("check", character=c, tap="str+str").status_code for c in (veteran, cast.ana.traveller)] == [
        303
    ] * 2
    assert "Level 7" in text_of(cast.ana.read("sheet", veteran))


def test_the_sheet_shows_the_dice_as_they_are_now_and_why(cast):
    cast.ana.do("condition.add", character=cast.ana.traveller, condition="injured", severity=9)

    assert "DEX:4 usually d6 ↓ injured" in text_of(cast.reader.read("sheet", cast.ana.traveller))


def test_a_roll_shows_its_dice_modifiers_target_verdict_and_what_changed(cast):
    cast.gm.do("sheet.set", character=cast.ana.traveller, figure="hungry_days", value=1)
    options = {"mind": True, "helper": cast.ben.traveller}
    cast.ana.do("check", Faces(3, 3, 2, 5), character=cast.ana.traveller, notation="STR+DEX:8", **options)

    assert (
        "Anabel · STR+DEX 2 STR d6 5 DEX d6 +1 concentration +1 technical +1 help from Benito −1 hunger"
        " = 9 vs 8 Success +1 Anabel: MP 12 → 6"
    ) in text_of(cast.ben.read("log"))


@pytest.mark.parametrize(
    ("against", "faces", "winner"),
    [({"versus": "d8+d6+1"}, (3, 3, 3, 3), "the opponent"), ({}, (4, 3, 3, 3), "Anabel")],
)
def test_opposed_rolls(cast, against, faces, winner):
    against = against or {"opponent": cast.ben.traveller}
    cast.ana.do("check", Faces(*faces), character=cast.ana.traveller, tap="int+spi", **against)

    assert f"The opposed check goes to {winner}." in cast.ana.read("log")


def test_saving_the_traits_untouched_changes_nothing_and_one_change_logs_one_line(cast):
    form = {str(name): value for name, value in Describe.initial_for(cast.sheet(cast.ana)).items()}
    form |= {"character": cast.ana.traveller, "roles": ["chronicler", "guide"]}

    assert cast.ana.do("sheet.describe", **form).event is None
    assert len(cast.ana.do("sheet.describe", **form | {"dex": 8}).event.notes) == 1


@pytest.mark.parametrize(
    ("typed", "gold"), [("1.000", 1000), ("1,000", 1000), ("12 500", 12500), ("1.5", 750), ("1.00", 750), ("+50", 750)]
)
def test_numbers_are_read_as_people_type_them_or_refused(cast, typed, gold):
    response = cast.ana.send("sheet.set", character=cast.ana.traveller, figure="gold", value=typed)

    assert (cast.sheet(cast.ana).gold, response.status_code) == (gold, 422 if gold == 750 else 303)


def test_saving_the_traits_keeps_what_someone_else_changed_meanwhile(cast):
    form = {str(name): value for name, value in Describe.initial_for(cast.sheet(cast.ana)).items() if value}
    form["character"] = cast.ana.traveller
    cast.gm.send("sheet.describe", **form | {"int": 10, "name": "By the GM"})

    clash = cast.ana.send("sheet.describe", **form | {"dex": 8, "name": "By Ana"})
    assert (clash.status_code, "Name: By the GM" in clash.text) == (409, True)
    cast.ana.send("sheet.describe", **form | {"dex": 8, "name": "By Ana", "was": clash.context["now"]})

    assert (cast.sheet(cast.ana).name, list(cast.sheet(cast.ana).stats.values())) == ("By Ana", [6, 8, 10, 6])


def test_the_level_can_be_corrected_and_follows_xp(cast):
    cast.ana.do("sheet.set", character=cast.ana.traveller, figure="level", value=4)
    assert cast.sheet(cast.ana).xp == 1_200

    cast.ana.do("sheet.set", character=cast.ana.traveller, figure="xp", value=700)
    assert "level: 4 → 3" in cast.ana.read("log")


def test_the_preview_warns_of_a_shield_that_the_weapon_leaves_no_hand_for(cast):
    assert "Not equipped: light shield" in cast.ana.read(
        "preview_character", **PICKS | {"weapon": "axe"}, buy_light_shield=1
    )


def test_only_a_gm_sets_a_traveller_aside_or_brings_back_the_dead(cast):
    form = {str(name): value for name, value in Describe.initial_for(cast.sheet(cast.ana)).items()}
    edit = {"character": cast.ana.traveller, "figure": "hp"}
    cast.ana.do("sheet.describe", **form | {"character": cast.ana.traveller, "away": True})
    cast.gm.do("sheet.set", value=-20, **edit)

    assert cast.ana.send("character.aside", character=cast.ana.traveller, away=True).status_code == 403
    assert not cast.sheet(cast.ana).away
    assert [person.send("sheet.set", value=5, **edit).status_code for person in (cast.ana, cast.gm)] == [403, 303]


def test_others_read_a_sheet_but_get_no_forms_for_it(cast):
    assert "/do/" not in cast.ben.read("sheet", cast.ana.traveller)
    assert cast.ben.post("notes", cast.ana.traveller, text="x").status_code == 404
    assert cast.ben.post("portrait", cast.ana.traveller, portrait=picture()).status_code == 404
    assert cast.ana.post("secret_notes", cast.ana.traveller, text="x").status_code == 403


def test_notes_saved_meanwhile_are_shown_and_not_overwritten(cast):
    cast.gm.post("notes", cast.ana.traveller, text="From the GM")

    response = cast.ana.post("notes", cast.ana.traveller, text="Mine", was=digest(""))

    assert (response.status_code, "From the GM" in response.text, "Mine</textarea>" in response.text) == (
        409,
        True,
        True,
    )


def test_a_portrait_is_written_anew_and_served_to_members_only(cast):
    cast.ana.post("portrait", cast.ana.traveller, portrait=picture())
    address = soup(cast.reader, "party").select_one(".portrait img")["src"]

    response = cast.reader.client.get(address)

    served = Image.open(io.BytesIO(response.content))
    assert (served.format, served.size, response["Cache-Control"]) == ("WEBP", (480, 480), "private, max-age=86400")
    assert [person.client.get(address).status_code for person in (cast.outsider, cast.visitor)] == [404, 302]


def test_a_portrait_that_is_replaced_or_removed_is_deleted_unless_something_else_has_it(cast):
    def kept_after(**sent):
        cast.ana.post("portrait", cast.ana.traveller, **sent)
        return set(cast.campaign.illustrations.values_list("code", flat=True))

    first, same = kept_after(portrait=picture()), kept_after(portrait=picture())
    (second,) = kept_after(portrait=plain_picture("teal"))
    cast.gm.post("show_players", picture=second)
    kept_after(portrait=plain_picture("gold"))

    assert first == same != {second}
    assert kept_after(remove=1) == {second}


def plain_picture(colour):
    Image.new("RGB", (8, 8), colour).save(data := io.BytesIO(), "PNG")
    return SimpleUploadedFile("a.png", data.getvalue())


@pytest.mark.parametrize(
    ("upload", "message"),
    [
        (lambda: SimpleUploadedFile("a.png", b"<svg onload='x'/>"), "not a picture"),
        (lambda: SimpleUploadedFile("a.jpg", picture().read()[:700]), "not a picture"),
        (lambda: SimpleUploadedFile("a.jpg", b"0" * (32 * 1024 * 1024 + 1)), "at most"),
        (lambda: picture((9_000, 9_000), "PNG"), "too many pixels"),
        (lambda: picture((14_000, 14_000), "PNG"), "too many pixels"),
    ],
)
def test_a_bad_portrait_is_told_why(cast, upload, message):
    response = cast.ana.post("portrait", cast.ana.traveller, htmx=True, portrait=upload())

    assert (response.status_code, message in response.text, cast.campaign.illustrations.count()) == (422, True, 0)


def test_names_stay_text_everywhere(cast):
    name = "<i>%(x)s{7}{%x%}</i>"
    who = cast.ana.do("traveller.create", name=name, **PICKS).new_id
    cast.ana.do("item.add", character=who, kind="other", name=name)
    cast.gm.do("journey.plan", origin=name, destination_name=name, terrain_0="woods", km_0=500, name_0=name)
    cast.gm.do("day.begin", kind="travel", weather="clear")
    pages = [cast.gm.read(page) for page in ("table", "party", "journey", "provisions", "log", "create_character")]
    cast.gm.do("fight.begin", typed="wolf", props=name)

    for page in (*pages, cast.gm.read("fight"), cast.gm.read("sheet", who)):
        assert ("&lt;i&gt;%(x)s{7}{%x%}" in page, "<i>" in page) == (True, False)
