"""The words of the books in a table, words that nobody knows, and files of the wrong kind."""

import pytest

from campaign.exchange.imports.plans import Unanswered
from tests.imports.reading import plan, refusal, understood, zipped

ODD = "Name,Range,Target,Lasts\nGlow,Yonder,Uno,a day\nHum,YONDER,Yonder,\nNap,Touch,Uno,"


@pytest.mark.parametrize(
    ("kind", "text", "wanted"),
    [
        ("spells", "Name,Level,MP,Target\nA,Mid,4,1 person", {"tier": "middle", "spread": "one"}),
        ("spells", "Nombre,Nivel,Objetivo,Alcance\nA,Bajo,Uno,Toque", {"tier": "low", "spread": "one"}),
        ("spells", "Name,Season,Range,Casting\nA,Fall,Close area,Ritual", {"season": "autumn", "ritual": True}),
        ("spells", "Nombre,Objetivo,Ritual\nA,15m²,Normal", {"spread": "all_areas", "ritual": None}),
        ("spells", "| Name | MP |\n|:---|---|\n| A | 7 |", {"cost": 7}),
        ("goods", "Nombre,Funciona como,Sirve para\nA,Botas,Montañas", {"kind": "shoes", "suits": "mountain"}),
        ("goods", "Nombre;Funciona como;Sirve para\nA;Capa;Nieve y Ventisca", {"suits": "snow, blizzard"}),
        ("goods", "Nombre;Precio;Tamaño\n;(po);huecos\nA;3;1", {"price": 3, "size": 1}),
        ("spells", "Name,Cost,Ritual\n,MP,\nA,3,no", {"cost": 3}),
        ("goods", "Item,Type,Price,Penalty\nA,Medium Armor,9,-2", {"kind": "medium_armour", "hindrance": 2}),
        ("goods", "Objeto;Tipo;Terreno;Precio\nA;Calzado;Pantano;9", {"kind": "shoes", "suits": "swamp"}),
        ("goods", "Objeto;Tipo;Precio;Tamaño\nA;Cachivache;3;1", {"kind": "other"}),
        ("spells", "Hechizo;Tipo;Alcance\nA;Primavera;Cualquiera", {"season": "spring", "reach": "sight"}),
        ("monsters", "Monstruo;Tipo;Estación\nA;Bestia;Todo el año", {"category": "Bestia", "season": None}),
        ("classes", 'Class,Skills\nA,"Hunting, Well-traveled"', {"skills": "Hunt, Well-travelled"}),
        ("class_skills", "Habilidad;Tirada;Dificultad\nA;[DES + INT];7", {"second_stat": "int", "target": 7}),
        ("class_skills", "Skill,Stat Used,TN\nA,STR+SPI,Topography", {"against_topography": True}),
        ("conditions", "Estado;Tipo\nA;Mental", {"name": "A", "type": "mental"}),
        ("terrains", "Terreno;Velocidad\nA;50%", {"name": "A", "speed": "half"}),
        ("weathers", "Clima;Modificador\nA;+3", {"name": "A", "adds": 3}),
        ("enemies", "Sombra;Nivel\nA;3", {"name": "A", "level": 3}),
        ("herbs", "Hierba;Efecto\nA;Recupera 2 PG", {"effects": "heal 2"}),
        ("herbs", "Name,Terrain\nA,Highlands / rocky terrain and pantano", {"habitats": "hills, rocky ground, swamp"}),
        ("monsters", 'Name,Habitat\nA,"Woods, swamp"', {"habitat": "woods, swamp", "everywhere": None}),
        ("monsters", "Name,Habitat,Immune to\nA,All,Muddled", {"everywhere": True, "immunities": "dazed"}),
        ("terrains", "Name,Movement\nA,1/2", {"speed": "half"}),
        ("conditions", "Nombre,Descripción\nA,Pica", {"text": "Pica"}),
        ("class_skills", "Name,Stat,TN\nA,Fuerza,7", {"first_stat": "str", "target": 7}),
        ("enemies", "Nombre;FUE;MAG;RES;AGI;SUE\nA;5;6;7;8;9", {"strength": 5, "magic": 6, "endurance": 7, "luck": 9}),
        (
            "enemies",
            "Nombre;Fuego;Hielo;Luz\nA;Débil;Normal;Absorción",
            {"fire": "weak", "ice": None, "light": "absorb"},
        ),
        ("enemies", "Nombre;Arcana\nA;08- La Fuerza", {"arcana": "strength"}),
        ("skills", "Nombre;Tipo;Objetivo\nA;Rayo;Todos", {"element": "electricity", "all_targets": True}),
    ],
)
def test_the_books_words_are_understood(kind, text, wanted):
    (entry,) = understood(kind, text)

    assert {name: entry.get(name) for name in wanted} == wanted


def test_an_unknown_word_is_asked_once_for_each_thing_that_it_may_mean():
    with pytest.raises(Unanswered) as raised:
        plan("spells", ODD)

    asked = [(question.name, question.rows, question.is_open) for question in raised.value.questions]
    assert asked == [(":lasts", [0], False), ("b:yonder", [2, 3], True), ("c:yonder", [3], True)]


def test_a_word_is_asked_once_for_all_the_columns_that_offer_the_same():
    text = "Name,Fire,Ice\nA,Ouch,Ouch\nB,Weak,ouch"

    assert refusal("enemies", text).count("is none of these") == 1
    assert [(one["fire"], one["ice"]) for one in understood("enemies", text, {"ouch": "Débil"})] == [("weak",) * 2] * 2


def test_answers_hold_for_every_row():
    found = understood("spells", ODD, {"Yonder": "Vista", "C:yonder": "-", "Lasts": "describe"})

    assert [(spell["reach"], spell["spread"], spell.get("text")) for spell in found] == [
        ("sight", "one", "Lasts: a day"),
        ("sight", "one", None),
        ("touch", "one", None),
    ]


def test_a_heading_can_be_explained():
    assert understood("goods", "Cosa,Precio,Tamaño\nSoga,3,1", {"cosa": "Name"})[0]["name"] == "Soga"


def test_a_vague_heading_is_read_by_its_cells_unless_told_otherwise():
    text = "Spell,Type,MP\nGlow,Winter,2"

    assert "Column B (Type) is read as “Season”." in plan("spells", text).notes
    assert "season" not in understood("spells", text, {"Type": "-"})[0]


def test_a_check_that_is_no_pair_of_stats_is_refused():
    assert "“DEX+2” is no roll such as DEX+INT." in refusal("class_skills", "Skill,Roll\nFish,DEX+2")


def test_prose_under_effects_can_join_the_description():
    text = "Name,Effect,Notes\nGlow,The lamp sings,Rare\nJab,poisoned 6,"

    glow, jab = understood("spells", text, {"Effect": "describe"})

    assert (glow["text"], glow.get("effects")) == ("Rare\n\nEffect: The lamp sings", None)
    assert jab["effects"] == "poisoned 6"


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        ("goods", "Name,Level,MP,Target,Range\nA,Low,2,Uno,Touch", "This looks like a table for “Spells”"),
        ("goods", '{"name": "A", "type": "spell", "system": {}}', "They can be imported under: Spells."),
        ("enemies", '[{"name": "A"}]', "This is JSON, and not a table."),
        ("travellers", "name,price\nA,1", "This is no export from Foundry VTT."),
        ("goods", b"\x89PNG\r\n\x1a\n" + bytes(40), "This is a picture"),
        ("goods", b"%PDF-1.4 name,price", "This is a PDF."),
        ("goods", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "(.xls)"),
        ("goods", zipped({"mimetype": "application/vnd.oasis.opendocument.spreadsheet"}), "(.ods)"),
        ("goods", zipped({"Index/Document.iwa": "x"}), "This is a Numbers file."),
        ("goods", zipped({"word/document.xml": "x", "[Content_Types].xml": "x"}), "word processor"),
        ("enemies", zipped({"a.csv": "x"}), "This is a zip."),
        ("goods", "<html><table><tr><td>name,price", "This is a web page"),
    ],
    ids=lambda value: value[-24:] if isinstance(value, str) else "bytes",
)
def test_a_file_of_the_wrong_kind_is_told_so(kind, data, message):
    assert message in refusal(kind, data)
