import re
import runpy
import secrets
from ipaddress import ip_network
from pathlib import Path

import pytest
from django.core.exceptions import ImproperlyConfigured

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

    assert result.stdout == "System check identified no issues (0 silenced).\n", result.stderr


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


def test_the_manual_lists_every_variable():
    source = "".join(
        path.read_text()
        for package in ("config", "games", "rooms", "trophies")
        for path in (ROOT / package).rglob("*.py")
    )
    listed = re.findall(r"^\| `(\w+)`", (ROOT / "docs/operators/deployment.md").read_text(), re.MULTILINE)

    assert set(re.findall(r'"(CROWNHEAD_\w+)"', source)) - set(listed) == set()
