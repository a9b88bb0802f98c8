"""Words for what is wrong with a definition, and for what changing it would do."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

WORDS: dict[str, Any] = {
    "design.fault": _("See %(place)s. %(problem)s"),
    "design.within": "%(outer)s › %(inner)s",
    "design.gone": _("That part is no longer in the game."),
    "design.in_use": _("“%(name)s” is still needed. First change %(place)s."),
    "design.too_many": _("There can be %(most)s %(what)s at most, and there are %(number)s."),
    "design_list.sections": pgettext_lazy("at most so many", "sections"),
    "design_list.fields": pgettext_lazy("at most so many", "fields"),
    "design_list.checks": pgettext_lazy("at most so many", "rolls and actions"),
    "design_list.conditions": pgettext_lazy("at most so many", "conditions"),
    "design_list.gear": pgettext_lazy("at most so many", "items"),
    "design_list.enemies": pgettext_lazy("at most so many", "enemies"),
    "design_list.retired": pgettext_lazy("at most so many", "removed fields"),
    "design_list.options": pgettext_lazy("at most so many", "options"),
    "design_list.steps": pgettext_lazy("at most so many", "steps of a die"),
    "design_list.array": pgettext_lazy("at most so many", "values to share out"),
    "design_list.asks": pgettext_lazy("at most so many", "questions"),
    "design_list.variants": pgettext_lazy("at most so many", "cases with other dice"),
    "design_list.outcomes": pgettext_lazy("at most so many", "outcomes"),
    "design_list.when": pgettext_lazy("at most so many", "comparisons"),
    "design_list.effects": pgettext_lazy("at most so many", "effects"),
    "design_list.shifts": pgettext_lazy("at most so many", "changes"),
    "design_list.values": pgettext_lazy("at most so many", "values"),
    "design_list.skills": pgettext_lazy("at most so many", "skills"),
    "design.label": _("A name needs 1 to %(most)s characters, on one line."),
    "design.label_taken": _("Something else here is already called “%(name)s”."),
    "design.text": _("A text can have %(most)s characters at most, and no control characters."),
    "design.no_secrets": _("Everyone reads this, so it cannot hold a secret in double braces."),
    "design.key": _(
        "The key “%(key)s” must be 1 to 40 of a–z, 0–9 and _, begin with a letter, and be none of %(reserved)s."
    ),
    "design.key_taken": _("The key “%(key)s” is used twice."),
    "design.unknown": _("“%(name)s” does not exist, or cannot be used there."),
    "design.not_a_name": _("“%(name)s” is not a name that can be used here. Pick one from the list."),
    "design.trailing": _("The formula goes on with “%(text)s”, which is no part of a sum."),
    "design.steps": _("List the dice from the smallest, each once."),
    "design.bounds": _("The least is more than the most."),
    "design.no_options": _("It needs at least one option."),
    "design.no_stats": _("It needs at least one stat to choose from."),
    "design.no_formula": _("It needs a formula."),
    "design.no_amount": _("The effect needs an amount."),
    "design.no_dice": _("With no dice, there can be no outcomes and nothing to roll against."),
    "design.no_initiative": _("Say what is rolled for the order of turns."),
    "design.item_skills": _("An item cannot have a list of skills."),
    "design.circle": _("These are worked out from one another, in a circle: %(circle)s."),
    "design.overflow_circle": _("These overflow into one another, in a circle: %(circle)s."),
    "design.too_deep": _("Values can depend on one another %(most)s deep at most."),
    "game_file.too_large": _("A game's file can be %(most)s KB at most."),
    "game_file.not_json": _(
        "The file cannot be read as JSON, from line %(line)s, column %(column)s. "
        "Look just before there for a missing or extra comma, or for curly quotes."
    ),
    "game_file.twice": _("One part of the file has “%(name)s” twice. Join the two, or remove one."),
    "game_file.by_key": _("“%(name)s” is not a die or a number. In a file, a formula names things by key, as @{…}."),
    "game_file.not_a_game": _("This is not a game's file, whose “format” is “%(format)s”."),
    "game_file.version": _("The file is of version %(found)s, and this Andanzas reads version %(known)s."),
    "game_file.missing": _("The file lacks this: %(place)s"),
    "game_file.unknown": _("A game has nothing of this name: %(place)s"),
    "game_file.choices": _("This must be one of %(choices)s: %(place)s"),
    "game_file.wrong_sort": _("This is the wrong sort of value: %(place)s"),
    "design.stale": _("Someone else changed this while you were editing. Save again to replace their version."),
    "design.gap": _("Some throws have no outcome, with a total of %(totals)s."),
    "design.overlap": _(
        "“%(first)s” and “%(second)s” overlap, with a total of %(totals)s. “%(first)s” wins, being first."
    ),
    "design.shadowed": _("“%(name)s” never happens, because an earlier outcome always comes first."),
    "design.never": _("“%(name)s” never happens with these figures."),
    "design.unused_answer": _("Nothing uses the answer to “%(name)s” yet. Put its name in the dice or in an outcome."),
    "design.replaces": _("This replaces “%(name)s”, with its rolls, gear and enemies. Undo brings it back."),
    "design.enemy_in_use": _("“%(name)s” is in %(users)s, which will need other enemies before it can begin."),
    "design.nothing_lost": _("These sheets will read differently. No value is erased, and you can undo it."),
    "design.sheet_changes": "%(who)s: %(changes)s.",
    "design.becomes": "%(what)s %(before)s → %(after)s",
    "design.gains": _("gains %(what)s (%(value)s)"),
    "design.put_away": _("no longer shows %(what)s (%(value)s)"),
    "design.more": ngettext_lazy("%(count)s more change", "%(count)s more changes", "count"),
}
