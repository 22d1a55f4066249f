"""The one table that keeps released modules and names importable where they were.

The project's own code imports from where things are now. See docs/compatibility.md.
"""

import sys
from collections.abc import Sequence
from functools import partial
from importlib import import_module
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

# A row is "old.module": "new.module other.module", the homes of the names that it no longer
# holds; or "old.module:name": "new.module:name", for one that was also renamed.
MOVED: dict[str, str] = {
    # games
    "games.board.parts": "games.board.partial games.board.words",
    "games.board.result": "games.board.words games.board.partial games.board.state",
    # games.bots, games.ratings, games.accounts
    # games.imports, games.replay, games.reviews
    "games.imports.accepting": "games.imports.forms games.imports.views",
    "games.imports.keeping": "games.imports.models games.imports.views games.imports.work",
    "games.replay.record": "games.record",
    "games.replay.steps": "games.rules.steps",
    "games.reviews.lane": "games.slices",
    # games.engine
    # rooms
    "rooms.actions": "rooms.views.actions",
    "rooms.entrance": "rooms.views.rooms",
    "rooms.finding": "rooms.access",
    "rooms.hosting": "rooms.access",
    "rooms.leaving": "rooms.claims",
    "rooms.listing": "rooms.pages.listing",
    "rooms.move_form": "rooms.forms",
    "rooms.page": "rooms.views.rooms",
    "rooms.panels": "rooms.partials",
    "rooms.player_rows": "rooms.receivers",
    "rooms.sharing": "rooms.views.rooms rooms.partials",
    "rooms.watch": "rooms.views.watch",
    # rooms.chat, rooms.moderation
    "rooms.chat.blocks": "games.players.blocks",
    "rooms.chat.models": "games.players.models",
    "rooms.chat.partial": "rooms.chat.log",
    "rooms.chat.reading": "rooms.chat.log",
    "rooms.chat.saying": "rooms.chat.messages",
    "rooms.chat.targets": "rooms.chat.people",
    "rooms.chat.text": "rooms.chat.messages",
    "rooms.moderation.admin.asking": "rooms.moderation.admin.views",
    "rooms.moderation.admin.people": "rooms.moderation.admin.players",
    "rooms.moderation.admin.records": "games.players.admin.lists games.players.admin.search",
    "rooms.moderation.admin.tables": "rooms.moderation.admin.rooms rooms.admin rooms.chat.admin",
    "rooms.moderation.interventions": "rooms.moderation.reports",
    "rooms.moderation.reporting": "rooms.moderation.reports",
    # rooms.quick, rooms.pages
    # config
}


def _homes(old: str) -> list[ModuleType]:
    return [import_module(home) for home in MOVED.get(old, "").split()]


def _find(old: str, name: str) -> Any:
    """An old module's `__getattr__`."""
    if renamed := MOVED.get(f"{old}:{name}"):
        return resolve_name(renamed)
    if not name.startswith("__"):
        for home in _homes(old):
            if name in vars(home):
                return vars(home)[name]
    raise AttributeError(f"module {old!r} has no attribute {name!r}")


class _Kept(SourceFileLoader):
    """Loads a module that is still there, though some of its names have left."""

    def exec_module(self, module: ModuleType) -> None:
        super().exec_module(module)
        vars(module)["__getattr__"] = partial(_find, module.__name__)


class _Gone(Loader):
    """Makes a module that has no file any more."""

    def exec_module(self, module: ModuleType) -> None:
        old = module.__name__
        renamed = [row.partition(":")[2] for row in MOVED if row.startswith(f"{old}:")]
        if len(_homes(old)) == 1 and not (renamed or hasattr(module, "__path__")):
            # It moved whole, so it is the same module, and setting one of its names works too.
            (sys.modules[old],) = _homes(old)
            return
        names = [name for home in _homes(old) for name in vars(home) if not name.startswith("_")]
        vars(module).update(__getattr__=partial(_find, old), __all__=names + renamed)


class _Finder(MetaPathFinder):
    modules = frozenset(row.partition(":")[0] for row in MOVED)

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in self.modules:
            return None
        spec = PathFinder.find_spec(name, path)
        # A folder with no origin is only what an upgrade has left behind, such as `__pycache__`.
        if spec and spec.origin:
            spec.loader = _Kept(name, spec.origin)
            return spec
        is_package = any(other.startswith(f"{name}.") for other in self.modules)
        return ModuleSpec(name, _Gone(), is_package=is_package)


sys.meta_path.insert(0, _Finder())
