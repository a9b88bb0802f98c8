"""What stands for something that has no picture, guessed from its name in English or Spanish."""

import re
import zlib
from collections.abc import Mapping
from functools import lru_cache

from rules.words import Text, fold

TINTS = 6  # as many as board.css has
# Lucide icons, each with the words that call for it. The first that fits is taken, so a "fire wolf" is a wolf.
# fmt: off
CREATURES = {
    "paw-print": "wolf wolves fox jackal lobo loba zorro chacal",
    "dog": "dog hound perro sabueso",
    "cat": "cat lion tiger lynx panther gato gata leon tigre lince pantera",
    "rat": "rat mouse mice rata raton",
    "rabbit": "rabbit hare runner conejo liebre",
    "squirrel": "squirrel crumb ardilla",
    "piggy-bank": "boar pig hog jabali cerdo",
    "panda": "bear oso osa",
    "bird": "bird crow raven heron hawk eagle owl harpy griffin ave pajaro cuervo garza halcon aguila buho arpia grifo",
    "fish": "fish shark skate eel pez peces tiburon raya anguila",
    "shrimp": "crab lobster scorpion cangrejo langosta escorpion",
    "turtle": "turtle tortoise toad frog lizard tortuga sapo rana lagarto",
    "snail": "snail slug caracol babosa",
    "worm": "worm snake serpent viper gusano serpiente vibora",
    "bug": "bug beetle moth spider wasp bee ant bicho escarabajo polilla arana avispa abeja hormiga",
    "egg": "egg huevo",
    "chess-knight": "horse rider knight cavalry stag ram caballo jinete caballero caballeria ciervo carnero",
    "skull": "skeleton zombie undead lich deadline esqueleto zombi muerto",
    "ghost": "ghost spirit shade shadow wraith echo fantasma espiritu sombra espectro eco",
    "angry": "goblin orc ogre troll demon trasgo orco ogro trol demonio",
    "bot": "golem robot automaton dummy automata maniqui",
    "wand-sparkles": "witch wizard mage sorcerer shaman bruja brujo mago maga hechicero hechicera chaman",
    "crown": "king queen lord chief captain marshal rey reina jefe jefa capitan capitana mariscal",
    "bow-arrow": "archer slinger hunter ranger scout arquero arquera hondero cazador cazadora explorador exploradora",
    "venetian-mask": "bandit thief thieves rogue assassin pirate bandido bandida ladron ladrona asesino pirata",
    "shield": "guard soldier pikeman pikemen sentry guardia soldado piquero centinela",
    "swords": "warrior fighter mercenary duellist guerrero guerrera mercenario mercenaria espadachin",
    "cross": "healer nurse priest sanador sanadora curandero curandera enfermera sacerdote",
    "drum": "drum drummer tambor",
    "umbrella": "umbrella paraguas",
    "notebook-pen": "homework book deberes libro",
    "messages-square": "rumour rumor",
    "users": "crowd mob multitud turba",
    "tree-deciduous": "tree treant arbol",
    "sprout": "plant vine flower mushroom planta enredadera flor seta",
    "flame": "dragon drake fire salamander fuego salamandra",
    "droplet": "slime puddle water limo charco agua",
    "snowflake": "frost ice snow escarcha hielo nieve",
    "mountain": "stone rock milestone giant piedra roca mojon gigante",
    "tornado": "wind dust storm viento polvo tormenta",
}
# fmt: on


def _spelling(name: Text) -> str:
    """A starter's name goes by its code, so that it has the same emblem in every language."""
    return name if isinstance(name, str) else name.code.rpartition(".")[2]


@lru_cache(maxsize=4_096)
def _words(spelling: str) -> frozenset[str]:
    found = re.findall("[a-z]+", fold(spelling))
    return frozenset(form for one in found for form in (one, one.removesuffix("s"), one.removesuffix("es")))


class Emblems:
    """Picks a drawing by the words of a name."""

    def __init__(self, drawings: Mapping[str, str]) -> None:
        self.drawings = list(drawings)
        self.places = {word: place for place, words in enumerate(drawings.values()) for word in words.split()}

    def guess(self, name: Text, otherwise: str) -> str:
        found = [self.places[word] for word in _words(_spelling(name)) if word in self.places]
        return self.drawings[min(found)] if found else otherwise


creatures = Emblems(CREATURES)


def tint(name: Text) -> str:
    """The class of one of a few colours, which all of one kind share."""
    return f"tint-{zlib.crc32(_spelling(name).encode()) % TINTS}"
