"""Importing into a campaign, from its pages and from the command line."""

import json
import os
import subprocess
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from bs4 import BeautifulSoup
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import translation

from campaign.catalogues import spreadsheet
from campaign.catalogues.ryuutama.catalogues import GOODS, MONSTERS, SPELLS
from campaign.characters.models import Character
from campaign.core.games import installed_games
from campaign.exchange.imports.kinds import KINDS
from campaign.exchange.imports.plans import Choices, Fate
from campaign.server import cli
from campaign.server.cli import importing
from rules.ryuutama.goods import ItemKind
from tests.imports import actors
from tests.web.casts import seat

PRICES = "Nombre;Precio;Tamaño\nTienda;99;3\nCuerda;15;1\nGrimorio;200;1"


def upload(person, kind, *contents):
    return person.post("import_catalogue", kind, file=[SimpleUploadedFile("file", data) for data in contents])


def confirmation(preview, **changes):
    """What the preview's own form sends."""
    fields = BeautifulSoup(preview.text, "html.parser").select("#preview :is([type=hidden], input[checked])")
    return {
        name: value for name, value in ({f["name"]: f.get("value", "on") for f in fields} | changes).items() if value
    }


def tent(cast):
    return GOODS.read(cast.campaign)[cast.listed(GOODS, "tent")]


def test_a_preview_stores_nothing_and_a_double_tap_imports_once(cast):
    before = cast.campaign.catalogue.count()

    preview = upload(cast.gm, "goods", PRICES.encode("cp1252"))

    assert [line.fate for line in preview.context["plan"].lines] == [Fate.REPLACES, Fate.NEW, Fate.PRESENT]
    assert "<del>120</del> → 99" in preview.text
    assert (cast.campaign.catalogue.count(), tent(cast).price) == (before, 120)
    for _tap in range(2):
        assert cast.gm.post("import_catalogue", "goods", **confirmation(preview, replace="on")).url == cast.gm.url(
            "catalogue", "goods"
        )
    assert cast.campaign.catalogue.count() == before + 1
    assert (tent(cast).price, tent(cast).kind, tent(cast).sleepers) == (99, ItemKind.TENT, 3)


def test_the_gm_can_keep_their_own_and_nothing_unseen_is_replaced(cast):
    preview = cast.gm.post("import_catalogue", "goods", pasted=PRICES.replace(";", "\t"))
    other = cast.gm.post("import_catalogue", "goods", pasted="name,price,size\nCuerda,1,1\nTent,5,3")
    cast.gm.post("import_catalogue", "goods", **confirmation(other))

    assert cast.gm.post("import_catalogue", "goods", **confirmation(preview, replace="on")).status_code == 409
    assert (tent(cast).price, GOODS.read(cast.campaign)[cast.listed(GOODS, "Cuerda")].price) == (120, 1)


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize(
    "game",
    [name for name, game in installed_games().items() if any(shelf.starters for shelf in game.catalogues.values())],
)
def test_every_catalogue_imports_back_equal(db, game, language):
    people = seat(game)
    for kind, shelf in installed_games()[game].catalogues.items():
        data = people.gm.client.get(people.gm.url("download_catalogue", kind), headers={"Accept-Language": language})
        before = list(shelf.read(people.campaign).values())
        people.campaign.catalogue.filter(kind=kind).delete()

        KINDS[kind].plan(data.content, people.campaign).store(Choices(people.gm.member, "key"))

        assert data.content.decode("utf-8-sig").startswith("Nombre;" if language == "es" else "Name,")
        assert list(shelf.read(people.campaign).values()) == before


def test_the_preview_asks_what_a_word_means_and_the_import_remembers(cast):
    asked = cast.gm.post("import_catalogue", "spells", pasted="Name,Range\nGlow,Yonder\nHum,yonder")
    form = BeautifulSoup(asked.text, "html.parser").select_one("#questions")
    (select,) = form.select("select")

    answers = {"packed": form.select_one("[name=packed]")["value"], select["name"]: "sight"}
    preview = cast.gm.post("import_catalogue", "spells", **answers)
    cast.gm.post("import_catalogue", "spells", **confirmation(preview))

    assert asked.status_code == 200
    assert [SPELLS.read(cast.campaign)[cast.listed(SPELLS, name)].reach for name in ("Glow", "Hum")] == ["sight"] * 2


def test_one_upload_fills_several_catalogues_and_whom_it_touches_is_secret(cast):
    documents = [actors.krbz_monster(), {"name": "Rations", "type": "item", "data": {"price": 12}}]
    preview = upload(cast.gm, "foundry", *map(actors.file_of, documents))

    cast.gm.post("import_catalogue", "foundry", **confirmation(preview, replace="on"))

    assert GOODS.read(cast.campaign)[cast.listed(GOODS, "food")].price == 12
    assert MONSTERS.read(cast.campaign)[cast.listed(MONSTERS, "Ditch heron")].max_hp == 14
    secrets = " ".join(one.text for one in BeautifulSoup(preview.text, "html.parser").select("[data-secret]"))
    assert "Ditch heron" in secrets
    assert preview.text.count("is in use") == secrets.count("is in use") == 1


def test_the_preview_shows_where_two_long_texts_differ(cast):
    rope = "Name,Price,Size,Description\nRope,5,1," + "Long and strong. " * 20
    cast.gm.post("import_catalogue", "goods", **confirmation(upload(cast.gm, "goods", f"{rope}Hemp".encode())))

    preview = BeautifulSoup(upload(cast.gm, "goods", f"{rope}Silk".encode()).text, "html.parser")

    assert all(word in preview.select_one(".understood").text for word in ("Hemp", "Silk"))


def test_clothing_shows_every_place_that_it_suits(cast):
    preview = upload(cast.gm, "goods", b"Name,Works as,Suits\nClogs,Shoes,Swamp/Snow")
    cast.gm.post("import_catalogue", "goods", **confirmation(preview))

    cast.gm.do("item.add", character=cast.ana.traveller, kind=cast.listed(GOODS, "Clogs"), quantity=1)

    assert "+1 on journey checks (swamp and snow)" in cast.ana.read("sheet", cast.ana.traveller)


def test_a_roll_table_comes_once_and_is_replaced_only_when_asked(cast):
    def bring(fish, **choices):
        table = actors.roll_table("Fish", "1d2", {"range": [1, 2], "text": fish})
        preview = upload(cast.gm, "foundry", actors.file_of(table))
        cast.gm.post("import_catalogue", "foundry", **confirmation(preview, **choices))
        return list(cast.campaign.random_tables.values_list("name", "text"))

    assert bring("Eel") == bring("Eel") == bring("Pike") == [("Fish", "1d2\n1-2. Eel")]
    assert bring("Pike", replace="on") == [("Fish", "1d2\n1-2. Pike")]


def test_the_command_is_told_what_a_word_means(tmp_path, capsys):
    (path := tmp_path / "spells.csv").write_text("Name,Range\nGlow,Yonder")
    command = ["import", "--check", "--kind", "spells", str(path)]

    with pytest.raises(SystemExit, match='--means "Yonder=…"'):
        cli.main(command)
    cli.main([*command, "--means", "yonder=Sight"])

    assert json.loads(capsys.readouterr().out)["reach"] == "sight"


def test_who_may_import_and_download(cast):
    pages = [
        ("import_catalogue", "monsters"),
        ("download_catalogue", "monsters"),
        ("import_diary",),
        ("import_travellers",),
    ]

    statuses = [[p.get(*page).status_code for page in pages] for p in (cast.gm, cast.ana, cast.reader, cast.outsider)]

    assert statuses == [[200] * 4, [403, 403, 403, 200], [403] * 4, [404] * 4]
    with translation.override("en"):
        assert cast.gm.get("download_catalogue", "goods", template="").content == spreadsheet.write(
            GOODS, spreadsheet.examples(GOODS)
        )


def test_a_player_brings_their_own_traveller_and_the_gm_can_undo_it(cast):
    preview = upload(cast.ana, "travellers", actors.file_of(actors.krbz_traveller("Ma\0r\ud800en")))
    for _tap in range(2):
        cast.ana.post("import_travellers", **confirmation(preview, player_0=cast.ben.member.uuid))

    *_party, maren = cast.state.travellers
    assert (len(cast.state.travellers), maren.name, maren.max_hp, maren.hp) == (3, "Maren", 16, 11)
    assert Character.objects.get(piece__uuid=maren.id).player == cast.ana.member
    assert "Thorn knife" in cast.ana.read("sheet", maren.id)
    assert "Maren comes from Foundry VTT, at level 5 and with 340 G." in cast.ben.read("log")
    cast.gm.do("undo", event=cast.campaign.events.get(command="traveller.import").uuid)
    assert len(cast.state.travellers) == 2


def test_a_gm_brings_several_travellers_or_none(cast):
    preview = upload(cast.gm, "travellers", *map(actors.file_of, (actors.krbz_traveller(), actors.reaver_traveller())))

    assert cast.gm.post("import_travellers", **confirmation(preview, player_1="nobody")).status_code == 422
    assert len(cast.state.travellers) == 2
    cast.gm.post("import_travellers", **confirmation(preview, player_1=cast.ben.member.uuid))
    players = [Character.objects.get(piece__uuid=sheet.id).player for sheet in cast.state.travellers[2:]]
    assert players == [None, cast.ben.member]


def test_a_players_file_cannot_ask_for_a_secret_good(cast):
    secret = b"name,price,size,description,secret\nRope,9,1,It obeys its owner,yes"
    KINDS["goods"].plan(secret, cast.campaign).store(Choices(cast.gm.member, "key"))

    cast.ana.do("traveller.import", actor=json.dumps(actors.reaver_traveller()))

    assert [item.text for item in cast.state.travellers[-1].items if item.name == "Rope"] == [""]


@pytest.fixture
def in_process(monkeypatch):
    """The command runs on the test's own database."""
    monkeypatch.setenv("DJANGO_SETTINGS_MODULE", "tests.settings")
    monkeypatch.setattr(importing, "set_up", lambda language: None)
    monkeypatch.setattr(importing, "require_database", lambda: None)


def test_the_command_imports_into_a_campaign_by_name_or_id(cast, tmp_path, capsys, in_process):
    (tmp_path / "toad.json").write_bytes(actors.file_of(actors.reaver_monster()))
    (tmp_path / "maren.json").write_bytes(actors.file_of(actors.krbz_traveller()))
    toad = ["import", "--kind", "monsters", str(tmp_path / "toad.json"), "--campaign"]

    with pytest.raises(SystemExit, match=f"{cast.campaign.id}  The Long Road"):
        cli.main([*toad, "The Short Road"])
    cli.main([*toad, "the long road", "--check"])
    assert not MONSTERS.names(MONSTERS.read(cast.campaign)).find("mill toad")
    cli.main([*toad, "the long road"])
    maren = ["import", "--kind", "travellers", str(tmp_path / "maren.json")]
    cli.main([*maren, "--campaign", str(cast.campaign.id), "--player", " BEN"])

    assert "Mill toad: New\n1 has been imported." in capsys.readouterr().out
    assert cast.listed(MONSTERS, "Mill toad")
    assert Character.objects.get(piece__uuid=cast.state.travellers[-1].id).player == cast.ben.member


def test_a_locked_database_ends_a_command_with_a_sentence(cast, tmp_path, in_process, monkeypatch):
    busy = Mock(side_effect=OperationalError("database is locked"))
    monkeypatch.setattr("campaign.exchange.imports.diaries.storing.locked", busy)
    (path := tmp_path / "diary.md").write_text("Session 1\nRain.")

    with pytest.raises(SystemExit, match="gave an error: database is locked"):
        cli.main(["import", str(path), "--campaign", "The Long Road"])


def test_every_catalogue_can_be_imported_and_no_two_games_call_a_kind_alike():
    games = installed_games().values()

    assert {kind for game in games for kind in game.catalogues} <= set(KINDS)
    assert sorted(kind.name for game in games for kind in game.imports) == sorted(KINDS)


@pytest.mark.parametrize("flags", [[], ["--kind", "dragons"]])
def test_the_command_lists_the_kinds_when_it_is_given_none_of_them(flags):
    with pytest.raises(SystemExit, match=f"--kind: {', '.join(KINDS)}, diary, campaign"):
        cli.main(["import", "table.csv", "--check", *flags])


def test_checking_needs_no_database_and_leaves_nothing_behind(tmp_path):
    (tmp_path / "goods.csv").write_bytes("TAMAÑO;Nombre;Precio\n1;Piñón;1.200,00".encode("cp1252"))
    command = [sys.executable, "-m", "campaign", "import", "--check", "--kind", "goods", tmp_path / "goods.csv"]
    environment = os.environ | {"ANDANZAS_DATA_DIR": str(tmp_path / "data"), "LC_ALL": "es_ES"}

    ran = subprocess.run(command, cwd=Path(__file__).parents[2], env=environment, capture_output=True, check=True)

    assert ran.stdout.decode().splitlines() == ['{"name": "Piñón", "price": 1200, "size": 1, "kind": "other"}']
    assert not (tmp_path / "data").exists()
