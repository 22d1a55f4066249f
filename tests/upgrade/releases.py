"""A release's own site. It runs on this environment, which must have all that it imports."""

import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from config.server.launcher.process import run
from config.server.launcher.site import CROWNHEAD
from tests.harness.site import Site, scratch_servers

TODAY = Path(__file__).resolve().parents[2]


@contextmanager
def released_code(commit):
    """A temporary folder that holds the commit's files."""
    with tempfile.TemporaryDirectory(prefix="crownhead-release-") as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=TODAY)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        yield Path(folder)


class SiteOf(Site):
    """A `Site` whose schema, web processes and workers are those of the code in a folder.

    `orm()` has today's models, which may not fit that schema. Use `sql`.
    """

    def __init__(self, code, **options):
        super().__init__(**options)
        self.env |= {"PYTHONPATH": str(code), "NUMBA_CACHE_DIR": str(code / "compiled")}
        for process in (*self.webs, *self.workers):
            process.env = self.env

    def _start_servers(self, stack):
        stack.enter_context(scratch_servers(self.postgres, self.redis))
        run("migrate the database", [*CROWNHEAD, "migrate", "--skip-checks"], env=self.env)
