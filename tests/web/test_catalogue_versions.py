"""What replaces a catalogue's entry: only when asked, never for good, and with no other table kept waiting."""

from uuid import uuid4

import pytest
from django.db import connection

from campaign.catalogues.forms import EntryForm
from campaign.catalogues.models import CatalogueVersion
from campaign.catalogues.ryuutama.catalogues import GOODS, SPELLS
from campaign.catalogues.shelves import MAX_ENTRIES
from campaign.core.games import installed_games
from campaign.core.wording import word
from campaign.exchange.imports import catalogues
from campaign.server import cli
from rules.frozen import replace
from tests.imports import actors
from tests.web.casts import seat
from tests.web.test_catalogues import save
from tests.web.test_imports import PRICES, confirmation, in_process, tent, upload  # noqa: F401


def bring_in(people, kind, text, **choices):
    return people.gm.post("import_catalogue", kind, **confirmation(upload(people.gm, kind, text.encode()), **choices))


def prices(cast, *names):
    found = {word(good.label): good.price for good in GOODS.read(cast.campaign).values()}
    return [found.get(name) for name in names]


def fill(shelf, campaign):
    spare = MAX_ENTRIES - len(shelf.read(campaign))
    shelf.add(campaign, (replace(shelf.starters[0], name=f"Thing {n}") for n in range(spare)))


def test_the_page_keeps_yours_unless_asked(cast):
    bring_in(cast, "goods", PRICES)

    assert (prices(cast, "Cuerda"), tent(cast).price) == ([15], 120)
    assert "1 has been imported. 1 of yours was kept as it is." in cast.gm.read("catalogue", "goods")


@pytest.mark.usefixtures("in_process")
@pytest.mark.parametrize(("flags", "price"), [((), 120), (("--keep",), 120), (("--replace",), 99)])
def test_the_command_keeps_yours_unless_asked(cast, tmp_path, flags, price):
    (path := tmp_path / "goods.csv").write_bytes(PRICES.encode())

    cli.main(["import", str(path), "--kind", "goods", "--campaign", "The Long Road", *flags])

    assert (prices(cast, "Cuerda"), tent(cast).price) == ([15], price)


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        (game, kind)
        for game in installed_games()
        for kind, shelf in installed_games()[game].catalogues.items()
        if shelf.starters
    ],
)
def test_what_an_import_replaces_comes_back_under_the_same_ids(db, game, kind):
    people, shelf = seat(game), installed_games()[game].catalogues[kind]
    before = shelf.read(people.campaign)
    names = [word(shelf.name(entry)) for entry in list(before.values())[:2]]
    rows = ["name;description;topography", *(f"{name};Imported;29" for name in names)]
    bring_in(people, kind, "\n".join(rows), replace="on")
    imported = shelf.read(people.campaign)

    people.gm.tap("Restore all 2", "catalogue_versions", kind, confirmed="yes")

    assert (imported != before, imported.keys() == before.keys()) == (True, True)
    assert shelf.read(people.campaign) == before
    people.gm.tap("Restore all 2", "catalogue_versions", kind, confirmed="yes")
    assert shelf.read(people.campaign) == imported


def test_what_a_copy_or_an_edit_replaces_is_restored_one_at_a_time_and_only_once(cast):
    save(cast.gm, "goods", cast.listed(GOODS, "tent"), price="77")
    cast.gm.post("copy_catalogue", "goods", replace="on")
    copied, (edited, _starter) = tent(cast).price, CatalogueVersion.objects.all()

    assert "<del>120</del> → 77" in cast.gm.read("catalogue_versions", "goods")
    for _tap in range(2):
        cast.gm.post("catalogue_versions", "goods", version=edited.uuid)

    assert (copied, tent(cast).price, CatalogueVersion.objects.count()) == (120, 77, 3)
    assert cast.gm.post("catalogue_versions", "spells", version=edited.uuid).status_code == 409
    assert cast.ana.get("catalogue_versions", "goods").status_code == 403


def test_a_version_does_not_take_the_name_of_another_entry(cast):
    save(cast.gm, "goods", name="Lute")
    save(cast.gm, "goods", cast.listed(GOODS, "Lute"), name="Old lute")
    save(cast.gm, "goods", name="Lute")

    reply = cast.gm.post("catalogue_versions", "goods", version=CatalogueVersion.objects.get().uuid)

    assert (reply.status_code, "There is already a “Lute”" in reply.text) == (409, True)


@pytest.mark.parametrize(("one", "other"), [("Peña", "Pena"), ("Mono", "Moño"), ("バン", "パン")])
@pytest.mark.parametrize("way", ["one file", "two files", "its page", "a removed one"])
def test_names_that_differ_in_an_accent_are_two(cast, one, other, way):
    if way == "one file":
        bring_in(cast, "goods", f"name,price,size\n{one},1,1\n{other},2,1")
    else:
        bring_in(cast, "goods", f"name,price,size\n{one},1,1")
        first = cast.listed(GOODS, one)
    if way == "two files":
        bring_in(cast, "goods", f"name,price,size\n{other},2,1", replace="on")
    elif way == "its page":
        save(cast.gm, "goods", name=other, price="2")
    elif way == "a removed one":
        GOODS.mark_removed(cast.campaign, [first])
        save(cast.gm, "goods", name=other, price="2")
        cast.gm.post("restore_listed", "goods", first)

    assert prices(cast, one, other) == [1, 2]


def test_a_preview_points_out_a_name_that_may_be_a_slip(cast):
    bring_in(cast, "goods", "name,price,size\nPeña,1,1")

    assert "you would have both: Pena / Peña." in upload(cast.gm, "goods", b"name,price,size\nPena,1,1").text


@pytest.mark.parametrize(("good", "text"), [("Peña", "A rock"), ("Pena", "A sorrow")])
def test_a_foundry_travellers_item_is_the_good_of_its_exact_name(cast, good, text):
    bring_in(cast, "goods", "name,price,size,description\nPeña,1,1,A rock\nPena,1,1,A sorrow")
    actor = actors.file_of(actors.reaver_traveller()).replace(b"Rope", good.encode())

    cast.ana.do("traveller.import", actor=actor.decode())

    assert [item.text for item in cast.state.travellers[-1].items if item.name == good] == [text]


@pytest.mark.usefixtures("in_process")
def test_no_form_is_built_while_the_lock_is_held(cast, monkeypatch, tmp_path):
    """Forms are the slow part of an import and of an edit."""
    depths, build, outside = set(), EntryForm.__init__, len(connection.atomic_blocks)

    def noting(form, *args):
        depths.add(len(connection.atomic_blocks))
        build(form, *args)

    monkeypatch.setattr(EntryForm, "__init__", noting)
    (path := tmp_path / "goods.csv").write_text("name,price,size\nHarp,5,1")

    bring_in(cast, "goods", PRICES, replace="on")
    save(cast.gm, "goods", name="Lute", price="3")
    save(cast.gm, "goods", name="Drum", price="dear")
    cli.main(["import", str(path), "--kind", "goods", "--campaign", "The Long Road"])

    assert (depths, prices(cast, "Cuerda", "Lute", "Harp")) == ({outside}, [15, 3, 5])


def test_an_import_sees_what_another_gm_saves_while_it_is_prepared(cast, monkeypatch):
    form, line = confirmation(upload(cast.gm, "goods", PRICES.encode())), catalogues.previews.line_of
    theirs = str(uuid4())

    def interrupted(*args):
        GOODS.write(cast.campaign, theirs, replace(GOODS.starters[0], name="Cuerda", price=1))
        return line(*args)

    monkeypatch.setattr(catalogues.previews, "line_of", interrupted)

    cast.gm.post("import_catalogue", "goods", **form)

    assert [good.price for good in GOODS.read(cast.campaign).values() if good.name == "Cuerda"] == [1]


def test_a_full_catalogue_takes_one_in_place_of_another_and_no_more(cast):
    fill(SPELLS, cast.campaign)
    going, starter = next(iter(SPELLS.read(cast.campaign).items()))

    assert save(cast.gm, "spells", name="Hush").status_code == 200
    cast.gm.post("remove_listed", "spells", going)
    assert save(cast.gm, "spells", name="Hush").status_code == 302

    assert starter in SPELLS.starters
    for reply in (cast.gm.post("restore_listed", "spells", going), cast.gm.post("copy_catalogue", "spells")):
        assert (reply.status_code, len(SPELLS.read(cast.campaign))) == (409, MAX_ENTRIES)
