import pytest

from rules.words import NameIndex

NAMES = ("Peña", "Pena", "パン", "バン", "K'tharr", "Águila real")


@pytest.mark.parametrize(
    ("typed", "found"),
    [
        pytest.param("Pena", "Pena", id="the exact name wins over an earlier loose one"),
        pytest.param("PEÑA", "Peña", id="case does not count"),
        pytest.param("Pen\u0303a", "Peña", id="a tilde typed apart"),
        pytest.param("バン", "バン", id="a voicing mark makes another word"),
        pytest.param("ﾊﾟﾝ", "パン", id="half-width kana"),
        pytest.param("K’tharr", "K'tharr", id="a phone's apostrophe"),
        pytest.param(" aguila  real", "Águila real", id="missing accents are the fallback"),
        pytest.param("Penas", None, id="another name"),
    ],
)
def test_a_typed_name_finds_its_thing(typed, found):
    assert NameIndex((name, name) for name in NAMES).find(typed) == found


def test_an_exact_search_has_no_fallback():
    assert NameIndex([("Peña", 1)]).exactly("Pena") is None
