"""The names that belong to bots and to members."""

from collections.abc import Iterable

from games.engine.levels import LEVELS
from games.lib.prepared import Blank, each_of, prepared
from games.lib.refusals import Invalid
from games.people.accounts.models import Account
from games.players.lookalikes import readings, skeleton
from games.players.models import MAX_NAME_LENGTH, Player
from games.players.names import reserve

_BOTS = {skeleton(level.name): level.name for level in LEVELS.values()}


@reserve
def names_of_bots(name: str, player: Player | None) -> None:
    for key in readings(name) & _BOTS.keys():
        raise Invalid("name-of-bot", bot=_BOTS[key])


@reserve
def usernames_of_others(name: str, player: Player | None) -> None:
    """Only a username is kept back. Any number of people may merely be called Ann."""
    owners = _accounts_like(list(readings(name)))
    if owners and not (player and player.user_id in owners):
        example = _example(name)
        raise Invalid(
            "name-of-member-try" if example else "name-of-member", name=name, example=example
        )


@prepared
def _accounts_like(skeletons: Blank) -> Iterable[int]:
    accounts = Account.objects.filter(skeleton__in=each_of(skeletons, "text"))
    return accounts.values_list("pk", flat=True)


def _example(name: str) -> str:
    ideas = {skeleton(idea): idea for idea in (f"{name} {number}" for number in range(2, 10))}
    taken = set(Account.objects.filter(skeleton__in=ideas).values_list("skeleton", flat=True))
    free = [idea for key, idea in ideas.items() if key not in taken]
    return free[0] if free and len(free[0]) <= MAX_NAME_LENGTH else ""
