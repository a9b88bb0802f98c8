"""What people call the columns and the choices of Persona's catalogues, besides our own labels."""

from campaign.exchange.imports.headers import Columns

HEADINGS = {
    "enemies.name": "shadow, sombra",
    "element": "elemento, type, tipo, damage, daño",
    "xp": "px, exp, experience, experiencia",
    "arcana": "arcano",
    "strength": "str, st, fue, fu",
    "magic": "mag, ma",
    "endurance": "end, en, res, re, vitality",
    "agility": "agi, agl, ag",
    "luck": "luk, lck, lu, sue, su",
    "slash": "cortante, tajo",
    "strike": "contundente",
    "pierce": "perforante, perforación, piercing",
    "electricity": "elec, electric, eléctrico, rayo, lightning",
    "dark": "darkness, osc",
    "use": "use, uso, function, función",
    "multiplier": "mult, modifier, modificador, modificador de ataque, attack modifier",
    "accuracy": "acc, hit, acierto",
    "probability": "prob, chance, probabilidad del ataque",
    "all_targets": "target, targets, objetivo, objetivos",
    "ailment": "status, estado, estado alterado",
}
WORDS = {
    "": "normal, neutral, neutro",
    "weak": "wk, weakness, debilidad",
    "resistant": "resist, resists, rs, res, strong, str, resistance, resiste, resistencia, fuerte",
    "null": "nul, nu, nullify, block, immune, anula, anular, bloquea, inmune",
    "absorb": "absorción, absorbe, absorption, abs, ab, drain, drn, dr",
    "repel": "repele, repulsión, refleja, reflejar, reflect, rpl, rp",
    **{element: HEADINGS[element] for element in ("slash", "strike", "pierce", "electricity", "dark")},
    "almighty": "todopoderoso",
    "attack": "ataque, damage, daño",
    "heal": "healing, curar, cura, curación, sanar",
    "restore": "recuperar, sp, pe",
    "revive": "revival, resucitar",
    "afflict": "ailment, enfermedad",
    "fear": "afraid, asustado",
    "poison": "poisoned, veneno, envenenado",
    "rage": "enraged, furioso",
    "confusion": "confused, confuso, confundido",
    "enervation": "enervated, enervado",
    "fatigue": "tired, cansado",
    "silence": "silenced, silenciado",
    "hierophant": "hierofante, el hierofante, el papa",
    "lovers": "enamorados, los enamorados",
    "fortune": "fortuna, la fortuna, la rueda",
    "hanged_man": "hanged, ahorcado, el ahorcado",
    "judgement": "judgment",
    "all_targets": "all, all targets, all enemies, all allies, party, todos, a todos, todos los enemigos, grupo, "
    "all foes, todos los aliados",
    "not all_targets": "one, one target, single, one enemy, one ally, uno, un objetivo, un enemigo, un aliado, "
    "one foe, 1 foe, 1 enemy, 1 ally, 1 target, 1 enemigo, 1 aliado, 1 objetivo",
}
COLUMNS = Columns(HEADINGS, words=WORDS)
