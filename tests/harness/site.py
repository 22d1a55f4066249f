"""Whole sites of real processes, for browser tests, crash tests and benchmarks."""

import fcntl
import hashlib
import shutil
import socket
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import django
from django.apps import apps
from django.conf import settings
from django.db import connection, connections
from django.test import override_settings

from config.datadir import cache_dir
from config.server.launcher.postgres import Postgres
from config.server.launcher.process import stop_all
from config.server.launcher.redis import Redis
from config.server.launcher.servers import claim, running
from config.server.launcher.site import LANES, Web, Worker, migrate
from config.settings.environment import database
from tests.harness.environment import SECRET_KEY, clean_environment, scratch_data_dir
from tests.harness.visitor import Visitor


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def scratch_servers(postgres, redis, cluster=None):
    """Run both servers, Postgres on a copy of `cluster` if given, and then remove their folder."""
    assert not (postgres.data.path.exists() and any(postgres.data.path.iterdir())), (
        f"{postgres.data.path} is not a new folder, and this would delete it."
    )
    try:
        with claim(postgres.data):
            if cluster:
                shutil.copytree(cluster, postgres.data.cluster)
            with running(postgres), running(redis):
                yield
    finally:
        shutil.rmtree(postgres.data.path, ignore_errors=True)


@cache
def migrated_cluster():
    """A cluster to copy. Migrating takes seconds, so it is kept until the schema changes."""
    site = Site(webs=0, lanes=[])
    kept = cache_dir() / "test-clusters" / _schema_digest(site.postgres)
    kept.parent.mkdir(parents=True, exist_ok=True)
    with kept.with_suffix(".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not kept.exists():
            with scratch_servers(site.postgres, site.redis):
                migrate(site.env)
                site.postgres.stop()
                draft = kept.with_suffix(".new")
                shutil.rmtree(draft, ignore_errors=True)
                shutil.copytree(site.data.cluster, draft).rename(kept)
    return kept


def _schema_digest(postgres):
    """Names the server, and all the code that `migrate` runs, wherever it is checked out."""
    digest = hashlib.sha256(f"{postgres.programs} {django.__version__}".encode())
    for app in apps.get_app_configs():
        migrations = sorted(Path(app.path).glob("migrations/*.py"))
        modules = sorted(Path(app.path).glob("*.py"))
        hooked = any(b"post_migrate" in path.read_bytes() for path in modules)
        for path in migrations + (modules if hooked else []):
            digest.update(f"{app.label} {path.name}".encode() + path.read_bytes())
    return digest.hexdigest()[:16]


class Site:
    """A migrated Postgres, a Redis, web processes and workers, all private and all real.

        with Site(webs=2, lanes=["clock", "clock"], env={"NAME": "value"}, durable=True) as site:
            ann = site.visitor(web=1)
            site.webs[0].kill()     # kill -9
            site.webs[0].start()    # on the same port; returns once it answers
            site.redis.restart()

    `postgres`, `redis` and each of `webs` and `workers` has `pid`, `running`, `log`, `kill()`,
    `stop()`, `start()` and `restart()`. Nothing is restarted unless you ask. `durable` turns
    fsync on. Rate limits are off unless `env` says otherwise. It works outside pytest too.
    """

    def __init__(self, webs=1, lanes=LANES, env=None, durable=False):
        self.data = scratch_data_dir()
        self.env = {
            **clean_environment(),
            "DATABASE_URL": self.data.database_url,
            "REDIS_URL": self.data.redis_url,
            "CROWNHEAD_SECRET_KEY": SECRET_KEY,
            "CROWNHEAD_ALLOWED_HOSTS": "127.0.0.1",
            "CROWNHEAD_RATE_LIMITS": "off",
            **(env or {}),
        }
        self.postgres = Postgres(self.data, durable=durable)
        self.redis = Redis(self.data)
        self.webs = [
            Web("127.0.0.1", free_port(), self.env, self.data.logs / f"web-{index}.log")
            for index in range(webs)
        ]
        self.workers = [
            Worker(lane, self.env, self.data.logs / f"worker-{index}-{lane}.log")
            for index, lane in enumerate(lanes)
        ]

    def __enter__(self):
        with ExitStack() as stack:
            self._start_servers(stack)
            stack.callback(self._stop)
            for process in (*self.webs, *self.workers):
                process.launch()
            for web in self.webs:
                web.wait_until_ready()
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception):
        self._stack.close()

    def _start_servers(self, stack):
        stack.enter_context(scratch_servers(self.postgres, self.redis, migrated_cluster()))

    def _stop(self):
        for worker in self.workers:
            worker.kill()  # Its work is about to be deleted, so there is no need to wait for it.
        stop_all(self.webs)

    @property
    def url(self):
        return self.webs[0].url

    def visitor(self, web=0):
        return Visitor(self.webs[web].url)

    def sql(self, query, parameters=None):
        """Run one statement on the site's database, and give its rows."""
        with self.postgres.connect("crownhead") as direct:
            cursor = direct.execute(query, parameters)
            return cursor.fetchall() if cursor.description else []

    def logs(self, lines=60):
        """The end of each process's log."""
        tails = {
            log.name: log.read_text(errors="replace").splitlines()[-lines:]
            for log in sorted(self.data.logs.glob("*.log"))
        }
        return "\n".join(f"{name}: {line}" for name, tail in tails.items() for line in tail)

    @contextmanager
    def orm(self):
        """Point this process's ORM and channel layer at the site. Writes are committed."""
        layer = settings.CHANNEL_LAYERS["default"]
        hosts = [{**layer["CONFIG"]["hosts"][0], "address": self.data.redis_url}]
        layers = {"default": {**layer, "CONFIG": {**layer["CONFIG"], "hosts": hosts}}}
        theirs = database(self.data.database_url)
        ours = connection.settings_dict.copy()
        _reconnect({key: theirs[key] for key in ("NAME", "USER", "HOST", "PORT")})
        try:
            with override_settings(
                REDIS_URL=self.data.redis_url,
                CHANNEL_LAYERS=layers,
                SECRET_KEY=self.env["CROWNHEAD_SECRET_KEY"],
            ):
                yield
        finally:
            _reconnect(ours)


def _reconnect(changes):
    connections.close_all()
    connection.close_pool()
    connection.settings_dict.update(changes)
    # Each database numbers its content types in its own way.
    apps.get_model("contenttypes", "ContentType").objects.clear_cache()
