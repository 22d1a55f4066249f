from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import timezone

from config.datadir import DataDir
from config.server import backups
from config.server.launcher import servers


class Command(BaseCommand):
    help = "Save the data folder's database and keys to one file. The site may be running."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", nargs="?", type=Path, help="(default: crownhead-TIME.tar)")
        servers.add_data_dir_argument(parser)

    def handle(self, *args: Any, file: Path | None, data: DataDir, **options: Any) -> None:
        servers.require_private_database()
        target = file or Path(f"crownhead-{timezone.now():%Y%m%d-%H%M%S}.tar")
        backups.back_up(data, target)
        self.stdout.write(f"Saved {target}")
