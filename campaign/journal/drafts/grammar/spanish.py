import re

from inflector.languages.spanish import Spanish as Inflector

from campaign.journal.drafts.grammar.nouns import Language, Noun, cased_like


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


CREATURES = _set(
    """abeja águila anguila araña arpía arquero asesino autómata avispa bandido bandolero basilisco bestia bruja brujo
    búho caballero caballo cabra cangrejo cazador centauro centinela chamán cíclope ciempiés cocodrilo contrabandista
    cuervo demonio diablillo diablo dragón duende elemental elfo enano escarabajo escorpión espantapájaros espectro
    espíritu esqueleto estatua fantasma gárgola gato gigante gnomo goblin gólem grifo guardia guerrero gusano hada
    halcón hechicero hidra hombre hormiga jabalí kobold ladrón lagarto león limo loba lobo mago mantícora matón
    mercenario minotauro momia mono monstruo murciélago ogro orco oso perro pirata polilla quimera rana rata robot
    sapo sectario serpiente soldado sombra tiburón tigre toro trasgo trol troll unicornio vampiro zombi zorro"""
)
FEMININE_ENDING = re.compile(r"(a|[csx]ión|[dt]ad|tud|umbre|[rd]iz)$")
FEMININE = _set(
    "ave calle cárcel carne cruz esfinge fiebre flor fuente gente hueste imagen legión liebre llave luz madre mano "
    "mantis muerte mujer nave niebla noche nube pared peste piel raíz red res sangre serpiente sierpe torre voz"
)
MASCULINE = _set("autómata centinela enigma espía fantasma gorila guardia mapa pirata profeta puma")
STRESSED_A = _set("agua águila ala alga alma ama ánima arma ave hacha hada")  # feminine, but with "el" and "un"
# A verb and its object, such as "robamigas", is masculine, and the same in the plural.
COMPOUND = re.compile(r"(caza|chupa|come|espanta|guarda|mata|para|roba|rompe|saca|salta|traga)(?!dor|nte).{3,}s$")
APPOSED = _set("araña dragón farol león límite lobo pez rata serpiente toro")  # "hombres lobo", not "hombres lobos"
# Where the library is wrong.
PLURALS = {"joven": "jóvenes", "imagen": "imágenes", "virgen": "vírgenes", "orden": "órdenes", "gran": "grandes"}
PLURALS |= {word: word for word in ("ciempiés", "no", "muy")}
BORROWED = re.compile(r"([bcfgkmptvw]|ll|[^aeiou]d|^goblin|^kraken|^wyvern|^ghoul)$")  # these only add an s
UNSTRESSED_S = re.compile(r"[aeiouáéíóú].*[aeiou]s$|[^aeiouáéíóú]s$")


def _plural(word: str) -> str:
    key = word.lower()
    if not key.isalpha() or UNSTRESSED_S.search(key):
        return word
    return cased_like(word, PLURALS.get(key) or (f"{key}s" if BORROWED.search(key) else Inflector().pluralize(key)))


def _is_plural(word: str) -> bool:
    return bool(UNSTRESSED_S.search(word)) and not COMPOUND.match(word) and not word.endswith(("is", "us"))


def _is_feminine(word: str) -> bool:
    """Whether a noun, singular or plural, is feminine."""
    forms = {word, word.removesuffix("s"), word.removesuffix("es")}
    if COMPOUND.match(word) or forms & MASCULINE or word.removesuffix("s").endswith("ista"):
        return False
    return bool(forms & FEMININE or FEMININE_ENDING.search(word.removesuffix("s")))


class Spanish(Language):
    ARTICLES = ("el", "la", "los", "las")
    PREPOSITIONS = ("de", "del", "con", "sin", "en", "a", "al", "que")
    NUMBERS = tuple(
        re.findall(
            r"\w+",
            "dos tres cuatro cinco seis siete ocho nueve diez once doce trece catorce quince dieciséis diecisiete "
            "dieciocho diecinueve veinte",
        )
    )
    FORMS = {
        "a": "{un} {one}",
        "the": "{el} {one}",
        "them": "l{o}s {many}",
        "several": "{n} {many}",
        "both": "l{o}s dos {many}",
        "all": "l{o}s {n} {many}",
        "one of": "un{o} de l{o}s {many}",
        "some of": "{n} de l{o}s {many}",
        "another of": "otr{o} de l{o}s {many}",
        "more of": "{n} {many} más",
        "last of": "{lo} últim{o} de l{o}s {many}",
        "rest of": "l{o}s {n} {many} que quedaban",
        "another": "otr{o}",
        "more": "otr{o}s {n}",
        "other": "{lo} otr{o}",
        "last": "{lo} últim{o}",
        "rest": "l{o}s {n} que quedaban",
    }

    def _is_creature(self, words: list[str]) -> bool:
        return words[0].lower() in CREATURES or words[0].lower().removesuffix("s") in CREATURES

    def _common(self, words: list[str]) -> Noun:
        head = self._head(words)
        main = head[len(head) > 1 and head[0].lower() == "gran"].lower()
        feminine = _is_feminine(main)
        if any(_is_plural(word.lower()) for word in head):
            return Noun("", " ".join(words), feminine)

        def agrees(word: str) -> bool:
            """An adjective does. A second noun, which shows by being of the other gender, does not."""
            return word.lower() == main or not (word.lower() in APPOSED or word.endswith("o" if feminine else "a"))

        plural = [_plural(word) if agrees(word) else word for word in head]
        return Noun(" ".join(words), " ".join([*plural, *words[len(head) :]]), feminine)

    def _fill(self, noun: Noun) -> dict[str, str]:
        if not noun.feminine:
            return {"un": "un", "el": "el", "lo": "el", "o": "o"}
        stressed = noun.singular.partition(" ")[0].lower() in STRESSED_A
        return {"un": "un" if stressed else "una", "el": "el" if stressed else "la", "lo": "la", "o": "a"}

    def tidy(self, sentence: str) -> str:
        sentence = re.sub(r" y (?=[Hh]?[IiÍí][^aeoáéó])", " e ", sentence)
        return re.sub(r"\b([Aa]|[Dd]e) el\b", r"\1l", sentence)
