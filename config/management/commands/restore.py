from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand

from config.datadir import DataDir
from config.server import backups
from config.server.launcher import servers


class Command(BaseCommand):
    help = "Load a file made by `backup` into the data folder. Stop the site first."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)
        parser.add_argument(
            "--replace", action="store_true", help="overwrite a site that the folder already holds"
        )
        servers.add_data_dir_argument(parser)

    def handle(self, *args: Any, file: Path, data: DataDir, replace: bool, **options: Any) -> None:
        servers.require_private_database()
        backups.restore(data, file, replace=replace)
        self.stdout.write(f"Restored {file} into {data.path}")
