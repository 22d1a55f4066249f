"""The endgame tables' files. Every process maps the same ones, and so shares their memory."""

import logging
import mmap
import os
import zlib
from contextlib import suppress
from dataclasses import replace
from functools import cache
from math import comb
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from games.engine.folders import writable_folder
from games.engine.kinds import name_of
from games.rules.draws import Ending
from games.rules.movement import Jumps, Movement
from games.rules.rulesets import DEFAULT, RuleSet

logger = logging.getLogger(__name__)

FORMAT = 1
"""Raise it when a change would give any table another byte."""

_CHECKSUM_BYTES = 4
_LARGE = 100_000_000


class Table:
    def __init__(self, pages: mmap.mmap) -> None:
        self._pages = pages
        self.address: int = np.frombuffer(pages, np.uint8).ctypes.data
        self.is_large = len(pages) > _LARGE

    def release(self) -> None:
        """Leave the pages that were read to the system's file cache, where they stay at hand."""
        self._pages.madvise(mmap.MADV_DONTNEED)


_found: dict[RuleSet, list[Table]] = {}


@cache
def folder() -> Path:
    return writable_folder(f"endgames-{FORMAT}")


def usual_pieces(movement: Movement) -> int:
    """The most that tables hold on this board. Only the site's usual game is worth 206 MB."""
    if movement.straight:
        return 3
    return 5 if replace(movement, jumps=Jumps.FORCED) == DEFAULT.movement else 4


def most_pieces(rules: RuleSet) -> int:
    """The environment may lower it, to save a small machine the disk and the building."""
    usual = usual_pieces(rules.movement) if rules.movement.jumps is Jumps.FORCED else 0
    chosen = os.environ.get("CROWNHEAD_TABLE_PIECES") or str(usual)
    if not chosen.isdecimal():
        raise ValueError(f"CROWNHEAD_TABLE_PIECES must be a whole number, not {chosen!r}.")
    return min(int(chosen), usual)


def one_each_draws(rules: RuleSet) -> bool:
    """This draw comes at once, so unlike the move limits it is part of the tables."""
    return any(limit.ending is Ending.ONE_EACH for limit in rules.draws.limits)


def path_of(rules: RuleSet, pieces: int) -> Path:
    """Rule sets that have the same moves share their tables."""
    return folder() / f"{_name(rules)}-{pieces}.table"


def want(rules: RuleSet) -> None:
    """Leave word for the builder, in whichever process, that this rule set is in use."""
    if most_pieces(rules) and not is_wanted(rules):
        with suppress(OSError):
            _word(rules).touch()


def is_wanted(rules: RuleSet) -> bool:
    return _word(rules).exists()


def tables(rules: RuleSet) -> list[Table]:
    """What the last `look_for` found."""
    return _found[rules] if rules in _found else look_for(rules)


def look_for(rules: RuleSet) -> list[Table]:
    """The sound tables for one piece, for two, and so on, as far as there is no gap."""
    want(rules)
    found = []
    for pieces in range(1, most_pieces(rules) + 1):
        path, size = path_of(rules, pieces), 4**pieces * comb(len(rules.geometry.squares), pieces)
        try:
            status = path.stat()
            table = _open(path, size, (status.st_ino, status.st_ctime_ns))
        except FileNotFoundError:
            break
        except OSError as error:
            logger.warning("The endgame table %s cannot be read: %s.", path, error.strerror)
            break
        if table is None:
            break
        found.append(table)
    _found[rules] = found
    return found


def write(rules: RuleSet, pieces: int, values: NDArray[np.uint8]) -> None:
    """No reader sees the file until it is whole."""
    path = path_of(rules, pieces)
    unfinished = path.with_suffix(".part")
    try:
        with unfinished.open("wb") as file:
            file.write(values.data)
            file.write(zlib.crc32(values.data).to_bytes(_CHECKSUM_BYTES))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _name(rules: RuleSet) -> str:
    return name_of(rules.movement) + ("-oneeach" if one_each_draws(rules) else "")


def _word(rules: RuleSet) -> Path:
    return folder() / f"{_name(rules)}.wanted"


@cache
def _open(path: Path, size: int, _version: tuple[int, int]) -> Table | None:
    """Each version of a file is checked once."""
    with path.open("rb") as file:
        checksum = 0
        for start in range(0, size, 1 << 20):
            checksum = zlib.crc32(file.read(min(size - start, 1 << 20)), checksum)
        if file.read(_CHECKSUM_BYTES + 1) == checksum.to_bytes(_CHECKSUM_BYTES):
            return Table(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ))
    logger.warning("The endgame table %s is damaged, so it is not used.", path)
    return None
