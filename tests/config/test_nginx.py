"""The shipped nginx.conf, over TLS, in front of two web processes with production settings."""

import json
import os
import re
import shutil
import signal
import socket
import ssl
import subprocess
from pathlib import Path

import pytest

from config.server.launcher.process import Process, wait_for
from config.server.launcher.servers import running
from tests.harness.site import Site, free_port
from tests.harness.visitor import Visitor

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(
    not NGINX and not os.environ.get("REQUIRE_NGINX"), reason="nginx is not installed"
)


class Nginx(Process):
    orphan_signal = signal.SIGTERM

    def __init__(self, folder):
        super().__init__("nginx", folder / "nginx.log")
        self.folder = folder
        self.port, self.plain_port = free_port(), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.certificate = str(folder / "fullchain.pem")

    def configure(self, webs):
        """Change only the ports and the paths."""
        text = (Path(__file__).parents[2] / "nginx.conf").read_text()
        scratch = "".join(
            f"{kind}_temp_path {self.folder};"
            for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        )
        for shipped, ours in {
            "127.0.0.1:8001 ": f"127.0.0.1:{webs[0].port} ",
            "127.0.0.1:8002 ": f"127.0.0.1:{webs[1].port} ",
            "listen 80;": f"listen 127.0.0.1:{self.plain_port};",
            "listen [::]:80;": f"listen [::1]:{self.plain_port};",
            "listen [::]:443 ": f"listen [::1]:{self.port} ",
            "listen 443 ": f"listen 127.0.0.1:{self.port} ",
            "/etc/nginx/certs/": f"{self.folder}/",
            "/var/log/nginx/": f"{self.folder}/",
            "/run/nginx.pid": f"{self.folder}/nginx.pid",
            "http {": f"http {{ {scratch}",
        }.items():
            assert shipped in text
            text = text.replace(shipped, ours)
        (self.folder / "nginx.conf").write_text(text)
        request = (
            "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -days 1 "
            "-addext subjectAltName=IP:127.0.0.1,IP:::1 -keyout privkey.pem -out fullchain.pem"
        )
        subprocess.run(request.split(), cwd=self.folder, check=True, capture_output=True)

    def launch(self):
        self._spawn([NGINX, "-c", self.folder / "nginx.conf", "-g", "daemon off;"])

    def answers(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0

    def visitor(self):
        visitor = Visitor(self.url)
        visitor.session.verify = self.certificate
        return visitor

    def socket(self, visitor, room):
        return visitor.socket(f"/ws{room}", ssl=ssl.create_default_context(cafile=self.certificate))


@pytest.fixture(scope="module")
def nginx(tmp_path_factory):
    return Nginx(tmp_path_factory.mktemp("nginx"))


@pytest.fixture(scope="module")
def behind(nginx):
    env = {
        "CROWNHEAD_PUBLIC_URL": nginx.url,
        "CROWNHEAD_TRUSTED_PROXIES": "127.0.0.1",
        "CROWNHEAD_METRICS_TOKEN": "for-prometheus",
    }
    with Site(webs=2, lanes=["clock"], env=env) as site:
        nginx.configure(site.webs)
        with running(nginx):
            yield site


def board_at(connection, ply):
    while f'data-ply="{ply}"' not in (html := connection.recv(timeout=20)):
        pass
    return html


def play(connection, html, move):
    connection.send(json.dumps({"turn": re.search(r'data-turn="([^"]+)"', html)[1], "move": move}))


def test_plain_http_is_sent_to_https_and_cookies_are_secure(nginx, behind):
    plain = Visitor(f"http://127.0.0.1:{nginx.plain_port}").get("/me/", allow_redirects=False)
    home = nginx.visitor().get("/")

    assert plain.headers["Location"] == "https://127.0.0.1/me/"
    assert home.headers["Strict-Transport-Security"] == "max-age=2592000"
    assert [cookie.secure for cookie in home.cookies if cookie.name == "csrftoken"] == [True]


@pytest.mark.parametrize(
    ("megabytes", "status", "words"), [(2, 422, "not a tree"), (30, 413, "2.5 MB")]
)
def test_a_large_study_gets_the_sites_own_answer(nginx, behind, megabytes, status, words):
    answer = nginx.visitor().post("/studies/", tree="x" * megabytes * 2**20)

    assert answer.status_code == status
    assert words in answer.json()["message"]


def test_ipv6_is_served(nginx, behind):
    visitor = nginx.visitor()
    plain = visitor.get(f"http://[::1]:{nginx.plain_port}/", allow_redirects=False)

    assert plain.headers["Location"] == "https://[::1]/"
    assert visitor.get(f"https://[::1]:{nginx.port}/").status_code == 200


def test_metrics_are_read_from_a_process_and_never_through_the_proxy(nginx, behind):
    token = {"Authorization": "Bearer for-prometheus"}

    assert behind.visitor().get("/metrics", headers=token).status_code == 200
    assert nginx.visitor().get("/metrics", headers=token).status_code == 404


def test_opponents_on_different_processes_play_and_outlast_one(nginx, behind):
    ann, bob = nginx.visitor(), nginx.visitor()
    room = ann.post("/rooms/", name="Ann", side="first").url.removeprefix(nginx.url)
    start = bob.post("/join/", code=room.split("/")[2], name="Bob").text

    # nginx deals connections out in turn, so these two land on different processes.
    with nginx.socket(ann, room) as anns, nginx.socket(bob, room) as bobs:
        play(anns, start, "11-15")
        play(bobs, board_at(bobs, 1), "22-18")
        second = board_at(anns, 2)

        behind.webs[0].stop()
        assert wait_for(lambda: anns.close_code or bobs.close_code, 20)
        assert {anns.close_code, bobs.close_code} == {1012, None}

    with nginx.socket(ann, room) as anns, nginx.socket(bob, room) as bobs:
        play(anns, second, "15x22")
        assert "25x18" in board_at(bobs, 3)


def test_health_is_503_while_postgres_is_down(behind):
    def health():
        return behind.visitor(web=1).get("/healthz")

    behind.postgres.stop()
    down = health()
    behind.postgres.start()

    assert (down.status_code, down.json()) == (
        503,
        {"database": False, "clock": False, "redis": True},
    )
    assert wait_for(lambda: health().status_code == 200, 20)
