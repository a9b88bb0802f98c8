import re

from inflector.languages.english import English as Inflector

from campaign.journal.drafts.grammar.nouns import Language, Noun, cased_like

CREATURES = frozenset(
    re.findall(
        r"\w+",
        """ant ape archer assassin automaton bandit banshee basilisk bat bear beast bee beetle bird boar brigand bull
        cat centaur centipede chimera crab crocodile crow cultist cyclops demon devil dog dragon drake dwarf eagle eel
        elemental elf fairy fox frog gargoyle ghost ghoul giant gnome goat goblin golem griffin guard hag harpy hawk
        horse hound hunter hydra imp knight kobold kraken lich lion lizard mage manticore mercenary minotaur monkey
        monster moth mummy ogre ooze orc outlaw owl pirate raider rat raven robber robot scarecrow scorpion serpent
        shade shadow shaman shark skeleton slime smuggler snake soldier sorcerer spectre spider spirit statue thief
        thug tiger toad troll unicorn vampire warrior wasp werewolf witch wizard wolf worm wraith wyvern zombie""",
    )
)
# Where the library is wrong.
PLURALS = {"thief": "thieves", "hero": "heroes", "tooth": "teeth", "larva": "larvae", "fungus": "fungi"}
PLURALS |= {"cyclops": "cyclopes", "leaf": "leaves", "undead": "undead", "mantis": "mantises", "moose": "moose"}
PLURALS |= {word: f"{word}s" for word in ("human", "shaman", "caiman", "talisman", "mongoose")}
PLURALS |= {word: f"{word}es" for word in ("octopus", "walrus", "colossus", "cactus")}
ALREADY_PLURAL = re.compile(r"(?<![sui])(?<!cyclop)s$|(?<!a)men$|^(children|people|mice|lice|geese|oxen|teeth|feet)$")
VOWEL_SOUND = re.compile(r"(?!uni|use|eu|ewe|one\b)[aeiou]|hour|hon[eo]|heir", re.IGNORECASE)


class English(Language):
    ARTICLES = ("the",)
    PREPOSITIONS = ("of", "from", "in", "with", "without", "at", "on", "de", "del")
    NUMBERS = tuple(
        re.findall(
            r"\w+",
            "two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen "
            "eighteen nineteen twenty",
        )
    )
    FORMS = {
        "a": "{a} {one}",
        "the": "the {one}",
        "them": "the {many}",
        "several": "{n} {many}",
        "both": "both {many}",
        "all": "all {n} {many}",
        "one of": "one of the {many}",
        "some of": "{n} of the {many}",
        "another of": "another of the {many}",
        "more of": "{n} more of the {many}",
        "last of": "the last of the {many}",
        "rest of": "the last {n} {many}",
        "another": "another",
        "more": "{n} more",
        "other": "the other",
        "last": "the last one",
        "rest": "the other {n}",
    }

    def _is_creature(self, words: list[str]) -> bool:
        return words[-1].lower() in CREATURES or words[-1].lower().removesuffix("s") in CREATURES

    def _common(self, words: list[str]) -> Noun:
        name, at = " ".join(words), len(self._head(words)) - 1
        # A number or a remark at the end, as in "guard 2" or "wolf (alpha)", is not the main word.
        at = next(
            (index for index in range(at, -1, -1) if words[index][0].isalpha() and words[index][-1].isalpha()), at
        )
        main, hyphen, rest = re.match(r"(.+?)(?:(-)((?:at|of|in)-.*))?$", words[at]).groups("")  # type: ignore[union-attr]
        if ALREADY_PLURAL.search(main.lower()):
            return Noun("", name)
        plural = cased_like(main, PLURALS.get(main.lower()) or Inflector().pluralize(main.lower()))
        return Noun(name, " ".join([*words[:at], plural + hyphen + rest, *words[at + 1 :]]))

    def _fill(self, noun: Noun) -> dict[str, str]:
        return {"a": "an" if VOWEL_SOUND.match(noun.singular) else "a"}
