"""Names as nouns. A `kind` is a starter, or a name that several enemies share."""

import pytest
from django.utils import translation

from campaign.journal.drafts.grammar import language


@pytest.mark.parametrize(
    ("code", "name", "one", "three"),
    [
        ("en", "Wolf", "a wolf", "three wolves"),
        ("en", "Crumb thief", "a crumb thief", "three crumb thieves"),
        ("en", "Dire Wolf", "a Dire Wolf", "three Dire Wolves"),
        ("en", "Icicle heron", "an icicle heron", "three icicle herons"),
        ("en", "Unicorn", "a unicorn", "three unicorns"),
        ("en", "Knight of ash", "a knight of ash", "three knights of ash"),
        ("en", "man-at-arms", "a man-at-arms", "three men-at-arms"),
        ("en", "Goblin shaman", "a goblin shaman", "three goblin shamans"),
        ("en", "Wolf (alpha)", "a wolf (alpha)", "three wolves (alpha)"),
        ("en", "Tin soldiers", "the tin soldiers", "three tin soldiers"),
        ("en", "Grimfang", "Grimfang", "three grimfangs"),
        ("en", "The Drum Major", "the Drum Major", "three Drum Majors"),
        ("en", "Captain Ruiz", "Captain Ruiz", None),
        ("en", "Odo the miller", "Odo the miller", None),
        ("es", "Lobo", "un lobo", "tres lobos"),
        ("es", "Jabalí de musgo", "un jabalí de musgo", "tres jabalíes de musgo"),
        ("es", "Mojón errante", "un mojón errante", "tres mojones errantes"),
        ("es", "Liana campanera", "una liana campanera", "tres lianas campaneras"),
        ("es", "Polilla farol", "una polilla farol", "tres polillas farol"),
        ("es", "Sapo tetera", "un sapo tetera", "tres sapos tetera"),
        ("es", "Hombre lobo", "un hombre lobo", "tres hombres lobo"),
        ("es", "Serpiente voraz", "una serpiente voraz", "tres serpientes voraces"),
        ("es", "Multitud sin rostro", "una multitud sin rostro", "tres multitudes sin rostro"),
        ("es", "Águila negra", "un águila negra", "tres águilas negras"),
        ("es", "Fantasma", "un fantasma", "tres fantasmas"),
        ("es", "Goblin joven", "un goblin joven", "tres goblins jóvenes"),
        ("es", "Gran dragón", "un gran dragón", "tres grandes dragones"),
        ("es", "Paraguas perdido", "un paraguas perdido", "tres paraguas perdidos"),
        ("es", "tragaecos", "un tragaecos", "tres tragaecos"),
        ("es", "Ratas gigantes", "las ratas gigantes", "tres ratas gigantes"),
        ("es", "El Tambor Mayor", "el Tambor Mayor", "tres Tambores Mayores"),
        ("es", "Marta de Ulloa", "Marta de Ulloa", None),
    ],
)
def test_a_name_is_counted_with_its_article_or_in_its_plural(code, name, one, three):
    with translation.override(code):
        grammar = language()

    assert grammar.some(grammar.noun(name)) == one
    assert three is None or grammar.some(grammar.noun(name, kind=True), 3) == three


@pytest.mark.parametrize("code", ["en", "es"])
@pytest.mark.parametrize("name", ["?", "7", "s", "The", "el", "de", "-", "{one}", "%(a)s", "狼", "🐺 x", "İ", "a-of-"])
def test_any_name_can_be_counted(code, name):
    with translation.override(code):
        grammar = language()

    assert all(grammar.some(grammar.noun(name, kind=count > 1), count) for count in (1, 2, 40))


def test_spanish_joins_its_small_words():
    with translation.override("es"):
        assert language().tidy("Teo y Iria huyen de el lobo y hieren a el otro.") == (
            "Teo e Iria huyen del lobo y hieren al otro."
        )
