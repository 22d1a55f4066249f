"""The backups that `serve` has made in a data folder, and which of them it keeps."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

# Only days and weeks that have a backup count, so time spent switched off costs none.
KEEP_DAYS = 7
KEEP_WEEKS = 5
"""This week and the four before it. No backup is older, so deleted data lasts no longer."""

FOLDER = "backups"
_NAME = re.compile(r"auto-(\d{4}|[1-9]\d{4,})-(\d{8}T\d{6}Z)(-before-upgrade)?\.tar", re.ASCII)


@dataclass(frozen=True, order=True, slots=True)
class Backup:
    """Its number gives the order of making, which a clock that was wrong would not."""

    number: int
    made: datetime
    before_upgrade: bool = False

    @property
    def name(self) -> str:
        reason = "-before-upgrade" if self.before_upgrade else ""
        return f"auto-{self.number:04}-{self.made.astimezone(UTC):%Y%m%dT%H%M%SZ}{reason}.tar"


def found_in(folder: Path) -> list[Backup]:
    """Newest first. A file with any other name is the operator's."""
    found = []
    for path in folder.glob("auto-*.tar"):
        if (match := _NAME.fullmatch(path.name)) and path.is_file():
            with suppress(ValueError):
                made = datetime.fromisoformat(match[2])
                found.append(Backup(int(match[1]), made, bool(match[3])))
    return sorted(found, reverse=True)


def worth_keeping(backups: list[Backup]) -> set[Backup]:
    """Of `backups`, newest first: the last of each recent day and week.

    Also each such day's first of either kind, since a later one may be of an upgrade that failed
    half-way, or of older data that was restored.
    """
    weeks: dict[object, Backup] = {}
    days: dict[object, Backup] = {}
    firsts: dict[object, Backup] = {}
    for backup in backups:
        day, week = backup.made.date(), backup.made.isocalendar()[:2]
        if week not in weeks and len(weeks) == KEEP_WEEKS:
            break
        weeks.setdefault(week, backup)
        if len(days) < KEEP_DAYS:
            days.setdefault(day, backup)
        if day in days:
            firsts[day, backup.before_upgrade] = backup
    return {*weeks.values(), *days.values(), *firsts.values()}
