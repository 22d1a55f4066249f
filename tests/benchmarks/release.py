"""The last release's own site beside today's, so that one run measures both.

    with released_code() as release:
        for code in (release, TODAY):
            with SiteOf(code, webs=2, durable=True) as site:
                tables = site.call("tests.benchmarks.site.seeding:live_tables", 100)

Both run on this environment's libraries, so any that the release imports must be installed.
"""

import compileall
import json
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from config.server.launcher.process import run
from config.server.launcher.site import CROWNHEAD
from tests.harness.site import Site, scratch_servers

RELEASE = "9ebe2c3"
TODAY = Path(__file__).resolve().parents[2]

_CALL = """
import django, json, pkgutil, sys
django.setup()
print(json.dumps(pkgutil.resolve_name(sys.argv[1])(*json.loads(sys.argv[2]))))
"""


@contextmanager
def released_code(commit=RELEASE):
    """A temporary folder that holds the commit's files."""
    with tempfile.TemporaryDirectory(prefix="crownhead-release-") as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=TODAY)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        compileall.compile_dir(folder, quiet=1)
        yield Path(folder)


class SiteOf(Site):
    """A `Site` whose schema, web processes and workers are those of the code in a folder.

    `orm()` has today's models, which may not fit that schema. Use `call` or `sql`.
    """

    def __init__(self, code, **options):
        super().__init__(**options)
        self.env["PYTHONPATH"] = str(code)
        if code != TODAY:
            self.env["NUMBA_CACHE_DIR"] = str(code / "compiled")
        for process in (*self.webs, *self.workers):
            process.env = self.env

    def _start_servers(self, stack):
        stack.enter_context(scratch_servers(self.postgres, self.redis))
        run("migrate the database", [*CROWNHEAD, "migrate", "--skip-checks"], env=self.env)

    def call(self, function, *arguments):
        """Run that code's own "module:function" on the site's data. Values travel as JSON."""
        command = [sys.executable, "-P", "-c", _CALL, function, json.dumps(arguments)]
        env = {**self.env, "DJANGO_SETTINGS_MODULE": "config.settings"}
        return json.loads(subprocess.check_output(command, env=env))
