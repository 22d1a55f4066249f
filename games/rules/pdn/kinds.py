"""Which kind of draughts a game's tags say it is."""

import re
from collections.abc import Mapping

from games.rules.errors import excerpt
from games.rules.pdn.records import PdnError
from games.rules.rulesets import AMERICAN, INTERNATIONAL, NIGERIAN, RULE_SETS, RuleSet

# lidraughts' own number, for a game from a set position.
_FROM_POSITION = "99"
# The numbers of the PDN 3.0 standard, for games that no rule set claims.
_OTHER_GAME_TYPES = {
    "0": "chess",
    "22": "Italian draughts",
    "23": "pool checkers",
    "24": "Spanish draughts",
    "25": "Russian draughts",
    "26": "Brazilian draughts",
    "27": "Canadian draughts",
    "28": "Portuguese draughts",
    "29": "Czech draughts",
    "30": "Turkish draughts",
    "31": "Thai draughts",
    "40": "Frisian draughts",
    "41": "Spantsiretti draughts",
}

_FILLER = re.compile(r"draughts|checkers|[\W_]")


def _plain(name: str) -> str:
    return _FILLER.sub("", name.lower())


_OTHER_NAMES = {
    **dict.fromkeys(("english", "british", "straight", "angloamerican"), AMERICAN),
    **dict.fromkeys(("americanenglish", "englishamerican"), AMERICAN),
    **dict.fromkeys(("polish", "10x10"), INTERNATIONAL),
    "naija": NIGERIAN,
}
# These say how a game began, not how it is played.
_SILENT_NAMES = ("", "standard", "normal", "fromposition", "gayp", "3move", "11man")


def declared_rules(tags: Mapping[str, str]) -> RuleSet | None:
    """The rule set that the tags name, if they name one. Another kind raises `PdnError`."""
    game_type = tags.get("GameType", "")
    if game_type == _FROM_POSITION:
        return _by_name("Variant", tags.get("Variant", "")) or INTERNATIONAL
    by_type = _by_game_type(game_type)
    by_name = _by_name("Variant", tags.get("Variant", ""))
    if by_type and by_name and by_type.size != by_name.size:
        raise PdnError(f"Its GameType says {by_type.name}, but its Variant says {by_name.name}.")
    return by_name or by_type


def declares_free_capture(tags: Mapping[str, str]) -> bool:
    return tags.get("FreeCapture", "").lower() in ("1", "yes", "true")


def _by_game_type(value: str) -> RuleSet | None:
    number, *details = "".join(value.upper().split()).split(",")
    of_type = [each for each in RULE_SETS.values() if each.pdn_game_type.split(",")[0] == number]
    if not of_type:
        if number in _OTHER_GAME_TYPES:
            raise _other_kind(f"It is {_OTHER_GAME_TYPES[number]} (GameType {number})")
        return _by_name("GameType", value)
    rules = of_type[0]
    if any(side != str(rules.size) for side in details[1:3]):
        raise _other_kind(f"Its GameType {excerpt(value)} has a board of another size")
    mirrored = details[4:5] == ["1"]
    return next((each for each in of_type if each.mirrored == mirrored), rules)


def _by_name(tag: str, value: str) -> RuleSet | None:
    name = _plain(value)
    if name in _SILENT_NAMES:
        return None
    if rules := _named(name):
        return rules
    # A long name is known if its words agree, as in "Standard (international) checkers".
    words = map(_plain, re.split(r"[\W_]+", value))
    named = {_named(word) for word in words if word not in _SILENT_NAMES}
    if len(named) > 1 or None in named:
        raise _other_kind(f"Its {tag} is {excerpt(value)}")
    return next(iter(named), None)


def _named(name: str) -> RuleSet | None:
    for rules in RULE_SETS.values():
        if name in map(_plain, (rules.key, rules.name, rules.pdn_variant)):
            return rules
    return _OTHER_NAMES.get(name)


def _other_kind(what: str) -> PdnError:
    return PdnError(f"{what}: another kind of game, which Crownhead does not play.")
