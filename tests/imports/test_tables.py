"""Spreadsheets as people really save them."""

import csv
import io

import pytest
from django.utils import translation

from campaign.catalogues import spreadsheet
from campaign.catalogues.ryuutama.catalogues import GOODS
from rules.frozen import replace
from rules.ryuutama.goods import custom_item
from tests.imports.reading import plan, refusal, understood, workbook

CLEAN = 'name,price,size\nCuerda de cáñamo,15,1\n"Lantern, brass",1200,3\n'
SPANISH = "Nombre;Precio;Tamaño\r\nCuerda de cáñamo;15;1\r\nLantern, brass;1200;3\r\n"
ROWS = [["name", "price", "size"], ["Cuerda de cáñamo", 15, 1], ["Lantern, brass", 1200, 3]]
EXPECTED = [
    {"name": "Cuerda de cáñamo", "price": 15, "size": 1, "kind": "other"},
    {"name": "Lantern, brass", "price": 1200, "size": 3, "kind": "other"},
]
SAVED = {
    "clean": CLEAN,
    **{name: SPANISH.encode(name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le")},
    **{name: SPANISH.encode(name) for name in ("cp1252", "mac-roman", "cp850")},
    "pasted": SPANISH.replace(";", "\t"),
    "old Mac line ends": CLEAN.replace("\n", "\r"),
    "accents apart": CLEAN.replace("á", "a\u0301"),
    "any order and case": "TAMANO;  name ;Precio (G)\n1;Cuerda de cáñamo;15\n3;Lantern, brass;1200",
    "a title": "sep=;\nPrecios, 2024;;\n;;\n\n" + SPANISH,
    "empty rows and columns": "\n;;;\n;nombre;precio;tamaño;\n;;;\n;Cuerda de cáñamo;15;1;\n\n;Lantern, brass;1200;3;;",
    "decimal commas": SPANISH.replace(";15;1", ";15,00;1,0").replace("1200", "1.200,00"),
    "thousands and units": CLEAN.replace("15", "15 G").replace("1200", '"$1,200"'),
    "an exponent": CLEAN.replace("1200", "1.20E+03"),
    "a header repeated, and totals": CLEAN.replace('"L', 'name,price,size\n"L') + "Total,1215,4\n",
    "a workbook": workbook(Hoja1=[["Mi tienda"], [], *ROWS]),
    "the sheet of that name": workbook(Old=[[*ROWS[0], "text"], ["Other", 1, 1]], Goods=ROWS),
}


@pytest.mark.parametrize("data", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it_reads_as_the_clean_one(data):
    assert understood("goods", data) == EXPECTED


def test_utf8_is_never_taken_for_another_encoding():
    assert understood("goods", "name,price,size\n舱抱板阶 −1,1,1")[0]["name"] == "舱抱板阶 −1"


def test_values_in_either_language_have_one_normal_form():
    english = "Name,STR,DEX,To hit,Damage,Ranged,Habitat,Effects,Immune to\n"
    english += "X,8,4,d8+d4+1,d6-1,TRUE,deep_forest,poisoned 6,sick"
    spanish = "nombre;fuerza;DES;impacto;daño;a distancia;hábitat;efectos;inmune a\n"
    spanish += "X;d8;1D4;FUE+DES+1;1d6−1;sí;Bosque Primordial;envenenado 6;enfermo"

    with translation.override("es"):
        (monster,) = understood("monsters", spanish)

    assert [monster] == understood("monsters", english)
    wanted = {"str": 8, "first_hit_die": 8, "second_hit_die": 4, "hit_bonus": 1, "damage_die": 6, "damage_bonus": -1}
    wanted |= {"ranged": True, "habitat": "deep_forest", "effects": "poisoned 6", "immunities": "sick"}
    assert wanted.items() <= monster.items()


def test_a_workbooks_numbers_are_read_as_numbers():
    rows = [["Nombre", "Precisión", "Multiplicador"], ["Paraguas", 0.85, 1.1 + 0.1]]

    (weapon,) = understood("weapons", workbook({"B2": "0%"}, Armas=rows))

    assert (weapon["accuracy"], weapon["multiplier"]) == (85, 1.2)
    assert understood("weapons", "nombre;precisión;multiplicador\nParaguas;85 %;x1,20") == [weapon]


@pytest.mark.parametrize(
    ("kind", "data", "message"),
    [
        ("goods", "Shop\n\nname,price,size\nRope,12.5,1", "Row 4, column B (price): “12.5” is not a whole number."),
        ("goods", "name;price;size\nRope;12.000;1.000", "Row 2, column B (price): “12.000” may be 12 or 12000."),
        ("goods", "name,price,size\nRope,12,50,1", "Row 2, column D: The row has more cells than the header."),
        ("goods", "name,price,size\nRope,,1", "Row 2, column B (price): It is missing."),
        ("goods", "name,price\nRope,3", "Row 2, column Size: It is missing."),
        ("goods", "name,price,size\nRope,3,0", "Row 2, column C (size): Only an animal has no size."),
        ("goods", "name,price,size\nRope;3;1", "Row 2, column A (name): The row has nothing else."),
        (
            "goods",
            "name,price,size\nRope,3,1\nROPE,4,1",
            "Row 3, column A (name): It has the same name as another (Row 2)",
        ),
        ("goods", 'name,price,size\nA,1,1\n"Rope,3,1\nB,1,1', "Row 3 has a quotation mark out of place"),
        ("goods", "name,price,precio\nRope,3,4", "Row 1: columns B (price) and C (precio) mean the same."),
        ("goods", "price,size\n3,4", "no column in it is called “Name”"),
        ("goods", "Rope,3,1", "No row names the columns."),
        ("goods", "name,price,size\n", "There is nothing under the header in row 1."),
        ("goods", b"PK\x03\x04 cut short", "This is no XLSX workbook"),
        ("goods", workbook(A=[ROWS[0], ["Rope", 1.125, 1]]), "Row 2, column B (price): “1.125000” is not a whole"),
        ("goods", workbook(A=[ROWS[0], ["Rope", "=1+1", 1]]), "Row 2, column B (price): Its formula has no saved"),
        ("monsters", "name,STR\nRat,d7", "Row 2, column B (STR): “d7” is none of these: d2, d4,"),
        ("monsters", "name,STR\nRat,1.2", "“1.2” is none of these"),
        ("monsters", "name,HP,MP\nRat,,2", "Row 2, column B (HP): This field is required."),
        ("monsters", "name,damage\nRat,2d6", "Row 2, column B (damage): “2d6” is no roll such as d8+1."),
        ("spells", "name,ritual\nGlow,maybe", "Row 2, column B (ritual): “maybe” is none of these: Yes, No."),
        ("spells", "name,effects\nGlow,sparkles", "Row 2, column B (effects): “sparkles” is not an effect."),
    ],
    ids=lambda value: value[-30:] if isinstance(value, str) else "bytes",
)
def test_what_is_ambiguous_is_refused_with_its_row_column_and_cause(kind, data, message):
    assert message in refusal(kind, data)


def test_what_is_passed_over_or_filled_in_is_said():
    notes = plan("herbs", "name,description,notes\nMint,Fresh,old\n\nSold by Odo").notes

    assert notes == [
        "Row 4 is no entry, and is not read: “Sold by Odo”.",
        "These columns are not read: C (notes).",
        "For want of their columns, new entries get: Price 100.",
    ]


@pytest.mark.parametrize("language", ["en", "es"])
@pytest.mark.parametrize("text", ["=1+1", "+SUM(A1)", "-2+3", "@A1", "'=quoted", 'a;=1,"=2', "list\n- one\t=3"])
def test_an_export_holds_no_live_formula_whatever_separator_opens_it(text, language):
    with translation.override(language):
        data = spreadsheet.write(GOODS, [replace(custom_item("=cmd|' /C calc'!A0", 1), text=text)])

    for separator in ",;\t":
        cells = [cell for row in csv.reader(io.StringIO(data.decode()), delimiter=separator) for cell in row]
        assert [cell for cell in cells if cell.startswith(tuple("=+-@"))] == []
    assert [(good["name"], good["text"]) for good in understood("goods", data)] == [("=cmd|' /C calc'!A0", text)]
