"""The options of `serve --domain` and `unit`. No name here is looked up, and nothing is started."""

import errno
import os
import pwd
import shutil
import socket
import subprocess

import pytest
from django.core.management import CommandError, call_command

from config.datadir import DataDir
from config.server.launcher import LaunchError, binaries
from config.server.launcher.caddy import Caddy
from config.server.launcher.domain import Domain, domain_name
from tests.harness.acme import needs
from tests.harness.site import free_port

NAME = "play.example.org"


@pytest.fixture(autouse=True)
def records(monkeypatch):
    """What DNS holds for any name."""
    found = []

    def look_up(name, port):
        if not found:
            raise socket.gaierror
        return [(0, 0, 0, "", (address, 0)) for address in found]

    monkeypatch.setattr(socket, "getaddrinfo", look_up)
    monkeypatch.setattr(binaries, "caddy_program", lambda: shutil.which("false"))
    return found


def caddy_in(folder, http_port=None):
    return Caddy(DataDir.at(folder), Domain.chosen(NAME, "127.0.0.1", free_port(), http_port), [])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        *(
            ([f"--domain={name}"], "give only a name")
            for name in (
                "",
                "club",
                "https://a.org",
                "a.org:443",
                "*.a.org",
                "a.org {",
                "192.0.2.1",
            )
        ),
        (["--domain=localhost", "--port=80"], "Port 80 is for plain HTTP"),
        (["--domain=localhost", "--http-port=8443"], "Port 8443 is for plain HTTP"),
        (["--http-port=8080"], "goes with --domain"),
    ],
)
def test_bad_options_are_refused(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("unit", *arguments)


def test_a_name_is_spelled_as_dns_has_it():
    assert domain_name("Dämme.Example.org.") == "xn--dmme-loa.example.org"


def test_only_a_public_name_takes_the_usual_ports_and_hsts():
    public, local = (Domain.chosen(name, None, None, None) for name in (NAME, "localhost"))

    assert (public.url, public.ports) == (f"https://{NAME}", [443, 80])
    assert public.host in ("::", "0.0.0.0")
    assert "CROWNHEAD_HSTS_SECONDS" not in public.settings
    assert (local.url, local.ports, local.host) == ("https://localhost:8443", [8443], "127.0.0.1")
    assert local.settings["CROWNHEAD_HSTS_SECONDS"] == "0"


def test_a_public_url_may_leave_out_a_forwarded_port_but_not_name_another_site(monkeypatch):
    monkeypatch.setenv("CROWNHEAD_PUBLIC_URL", f"https://{NAME}")

    assert Domain.chosen(NAME, None, 8443, None).url == f"https://{NAME}"
    with pytest.raises(LaunchError, match="but --domain means https://other"):
        Domain.chosen("other.example.org", None, None, None)


def test_a_name_that_points_nowhere_is_refused_until_it_has_had_a_certificate(tmp_path):
    with pytest.raises(LaunchError, match=f"{NAME} points nowhere"):
        caddy_in(tmp_path)

    (tmp_path / "caddy/certificates/authority" / NAME).mkdir(parents=True)
    assert caddy_in(tmp_path).domain.name == NAME


def test_a_failed_challenge_names_the_address_that_is_not_this_machines(tmp_path, records):
    records += ["127.0.0.1", "192.0.2.1"]
    line = (
        '{"level": "error", "msg": "could not get certificate from issuer",'
        ' "error": "urn:ietf:params:acme:error:connection - Timeout"}'
    )

    assert f"{NAME} points to 192.0.2.1, not to this" in caddy_in(tmp_path).complaint_in(line)


@pytest.mark.parametrize("setting", ["CROWNHEAD_ACME_URL", "CROWNHEAD_ACME_ROOT"])
def test_a_bad_authority_is_named(setting, tmp_path, monkeypatch):
    monkeypatch.setenv(setting, "/no/such")

    with pytest.raises(LaunchError, match=setting):
        caddy_in(tmp_path)


def test_a_taken_port_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]
        with pytest.raises(LaunchError, match=f"Port {port} is already in use"):
            caddy_in(tmp_path, port)


def test_caddy_on_every_address_is_found_where_ipv6_is_switched_off(tmp_path, monkeypatch):
    """Such a machine still listens on `::`, but has no `::1`."""

    def connect(address, timeout):
        if address != ("127.0.0.1", 8443):
            raise OSError(errno.EADDRNOTAVAIL, "Cannot assign requested address")
        return socket.socket()

    monkeypatch.setattr(socket, "create_connection", connect)
    monkeypatch.setattr("config.server.launcher.network.free_address", lambda host, port: host)
    monkeypatch.setattr(binaries, "caddy_program", lambda: None)

    assert Caddy(DataDir.at(tmp_path), Domain.chosen("localhost", "::", None, None), []).answers()


def test_a_missing_privilege_leads_to_the_unit(tmp_path, monkeypatch):
    def refuse(*arguments, **options):
        raise OSError(errno.EACCES, "Permission denied")

    monkeypatch.setattr(socket, "create_server", refuse)
    with pytest.raises(LaunchError, match=r"may not listen on port 443.*`crownhead unit`"):
        Caddy(DataDir.at(tmp_path), Domain.chosen(NAME, "127.0.0.1", None, None), [])


@needs("systemd-analyze")
def test_systemd_accepts_the_unit_which_has_the_settings_but_no_secret(
    tmp_path, monkeypatch, capsys
):
    monkeypatch.setenv("CROWNHEAD_SITE_NAME", 'Ann\'s "100%" club\\\n')
    data = tmp_path / "my 100% data"

    call_command("unit", f"--domain={NAME}", "--webs=2", f"--data-dir={data}")

    unit, warning = capsys.readouterr()
    (tmp_path / "crownhead.service").write_text(unit)
    verify = ["systemd-analyze", "verify", "--recursive-errors=no", tmp_path / "crownhead.service"]
    verdict = subprocess.run(verify, capture_output=True, text=True)
    assert (verdict.returncode, verdict.stderr) == (0, "")
    assert f" -m config serve --domain={NAME} --webs=2\n" in unit
    assert {
        f"User={pwd.getpwuid(os.geteuid()).pw_name}",
        "AmbientCapabilities=CAP_NET_BIND_SERVICE",
        r"""Environment="CROWNHEAD_SITE_NAME=Ann's \x22100%%\x22 club\x5c\x0a" """.strip(),
        f'Environment="CROWNHEAD_DATA_DIR={tmp_path}/my 100%% data"',
        "EnvironmentFile=/etc/%N.env",
    } <= set(unit.splitlines())
    assert os.environ["CROWNHEAD_SECRET_KEY"] not in unit
    assert "leaves out CROWNHEAD_SECRET_KEY" in warning


def test_a_unit_for_a_high_port_asks_for_no_privilege(capsys):
    call_command("unit", "--host=0.0.0.0")

    assert "Capabilities" not in capsys.readouterr().out
