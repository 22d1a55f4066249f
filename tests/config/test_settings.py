import re
import runpy
import secrets
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

from config.settings import environment as readers
from tests.harness.command import crownhead, environment, refusal

ROOT = Path(__file__).parents[2]
PRODUCTION = {
    "CROWNHEAD_DATA_DIR": "",
    "CROWNHEAD_PUBLIC_URL": "https://play.example.com",
    "CROWNHEAD_SECRET_KEY": secrets.token_urlsafe(50),
    "CROWNHEAD_TRUSTED_PROXIES": "127.0.0.1",
    "DATABASE_URL": "postgresql:///crownhead?host=/no/such/folder",
    "REDIS_URL": "unix:///no/such/socket",
}


@pytest.fixture
def settings_from(monkeypatch):
    def load(**variables):
        with monkeypatch.context() as patch:
            patch.setattr("os.environ", environment(**variables))
            return runpy.run_path(str(ROOT / "config/settings/deployment.py"))

    return load


def test_production_settings_pass_the_deployment_checks():
    result = crownhead("check", "--deploy", "--fail-level=WARNING", **PRODUCTION)

    assert result.stdout == "System check identified no issues (2 silenced).\n", result.stderr


@pytest.mark.parametrize(
    ("command", "missing"), [("web", "CROWNHEAD_SECRET_KEY"), ("worker", "CROWNHEAD_PUBLIC_URL")]
)
def test_a_missing_secret_or_host_name_stops_the_start(command, missing):
    assert missing in refusal(crownhead(command, **{**PRODUCTION, missing: ""}))


def test_a_key_left_by_serve_is_used_only_with_its_folder(settings_from, tmp_path, monkeypatch):
    monkeypatch.setattr("config.datadir._user_folder", lambda *choices: tmp_path)
    (tmp_path / "secret-key").write_text("generated\n")

    assert settings_from(CROWNHEAD_DATA_DIR="")["SECRET_KEY"] == "generated"
    assert not settings_from(**{**PRODUCTION, "CROWNHEAD_SECRET_KEY": ""})["HAS_SECRET_KEY"]


def test_forwarded_headers_are_believed_only_with_trusted_proxies(settings_from):
    alone = settings_from(CROWNHEAD_PUBLIC_URL="https://play.example.com")
    behind = settings_from(CROWNHEAD_TRUSTED_PROXIES="10.0.0.0/8, ::1")

    assert not {"SECURE_PROXY_SSL_HEADER", "SECURE_SSL_REDIRECT"} & alone.keys()
    assert behind["SECURE_PROXY_SSL_HEADER"] == ("HTTP_X_FORWARDED_PROTO", "https")
    assert behind["TRUSTED_PROXIES"] == [ip_network("10.0.0.0/8"), ip_network("::1")]


def test_the_public_url_is_an_allowed_host_and_origin(settings_from):
    loaded = settings_from(CROWNHEAD_PUBLIC_URL="https://Play.Example.com:443/")

    assert loaded["PUBLIC_URL"] == "https://play.example.com"
    assert loaded["CSRF_TRUSTED_ORIGINS"] == ["https://play.example.com"]
    assert "play.example.com" in loaded["ALLOWED_HOSTS"]


def test_each_site_on_one_redis_has_channels_of_its_own(settings_from):
    def prefix(url, key="one key"):
        loaded = settings_from(REDIS_URL=url, CROWNHEAD_SECRET_KEY=key)
        return loaded["CHANNEL_LAYERS"]["default"]["CONFIG"]["prefix"]

    assert prefix("redis://127.0.0.1") == prefix("redis://localhost/0") == prefix("unix:///r.sock")
    assert prefix("redis://localhost/1") == prefix("unix:///r.sock?db=1")
    assert prefix("redis://localhost/1") != prefix("redis://localhost/0")
    assert prefix("redis://localhost", "another key") != prefix("redis://localhost")


def test_a_database_url_keeps_its_password_and_options(settings_from):
    url = "postgres://ann:p%40ss@db:6000/games?sslmode=require"
    database = settings_from(DATABASE_URL=url)["DATABASES"]["default"]

    assert (database["PASSWORD"], database["HOST"], database["NAME"]) == ("p@ss", "db", "games")
    assert database["OPTIONS"]["sslmode"] == "require"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("CROWNHEAD_PUBLIC_URL", "play.example.com"),
        ("CROWNHEAD_PUBLIC_URL", "https://example.com/checkers"),
        ("CROWNHEAD_PUBLIC_URL", "https://example.com:port"),
        ("CROWNHEAD_TRUSTED_PROXIES", "nginx"),
        ("CROWNHEAD_DATABASE_POOL", "2²"),
        ("CROWNHEAD_LOG_LEVEL", "loud"),
        ("DATABASE_URL", "sqlite:///games.db"),
        ("REDIS_URL", "localhost:6379"),
    ],
)
def test_a_bad_value_is_refused_by_name(settings_from, name, value):
    with pytest.raises(ImproperlyConfigured, match=name):
        settings_from(**{name: value})


@pytest.mark.parametrize(
    ("read", "value", "message"),
    [
        (lambda: readers.number("X", 20, minimum=2), "1", "a whole number from 2, not '1'."),
        (lambda: readers.number("X", 20), "2.5", "a whole number from 0, not '2.5'."),
        (lambda: readers.seconds("X", 3.0), "-1", "a number of seconds, not '-1'."),
        (lambda: readers.seconds("X", 3.0), "nan", "a number of seconds, not 'nan'."),
        (lambda: readers.switch("X", True), "maybe", "one of ON, OFF, not 'maybe'."),
    ],
)
def test_a_refusal_says_what_is_wanted(monkeypatch, read, value, message):
    monkeypatch.setenv("X", value)
    with pytest.raises(ImproperlyConfigured) as refused:
        read()

    assert str(refused.value) == f"X must be {message}"


@pytest.mark.parametrize("name", ["DATABASE_URL", "REDIS_URL"])
def test_a_refused_url_does_not_show_its_password(name):
    line = refusal(crownhead("check", **{name: "wrong://ann:hunter2@db/0"}))

    assert name in line
    assert "hunter2" not in line


def test_values_are_trimmed_and_literal_and_a_blank_is_the_default(settings_from):
    loaded = settings_from(
        CROWNHEAD_SECRET_KEY=" $HOME${HOME}\n",
        CROWNHEAD_OLD_SECRET_KEYS="one, two three",
        CROWNHEAD_DATABASE_POOL=" ",
        CROWNHEAD_LOG_LEVEL="Debug",
    )

    assert loaded["SECRET_KEY"] == "$HOME${HOME}"
    assert loaded["SECRET_KEY_FALLBACKS"] == ["one", "two", "three"]
    assert loaded["DATABASES"]["default"]["OPTIONS"]["pool"]["max_size"] == 20
    assert loaded["LOGGING"]["loggers"]["games"]["level"] == "DEBUG"


def test_the_manual_lists_every_variable():
    source = "".join(
        path.read_text()
        for package in ("config", "games", "rooms", "trophies")
        for path in (ROOT / package).rglob("*.py")
    )
    listed = re.findall(
        r"^\| `(\w+)`", (ROOT / "docs/operators/deployment.md").read_text(), re.MULTILINE
    )

    assert set(re.findall(r'"(CROWNHEAD_\w+)"', source)) - set(listed) == set()
