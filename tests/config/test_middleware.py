import pytest
from django.test import Client

from games.players.models import Player


def post_name(client, address, name, charset):
    body = b'--B\r\nContent-Disposition: form-data; name="name"\r\n\r\n%b\r\n--B--\r\n' % name
    kind = f"multipart/form-data; boundary=B; charset={charset}"
    return client.generic("POST", address, body, kind)


@pytest.mark.parametrize("address", ["/rooms/", "/account/login/", "/import/", "/admin/login/"])
def test_a_charset_that_yields_no_text_is_refused_everywhere(db, address):
    client = Client(enforce_csrf_checks=True)
    client.get("/")
    for charset in ("utf-7", "hex", "idna", "undefined"):
        response = post_name(client, address, b"+2AA-", charset)
        assert (response.status_code, "Send it as UTF-8" in response.text) == (422, True)


@pytest.mark.parametrize("charset", ["UTF8", "latin-1", "windows-1252"])
def test_a_usual_charset_is_read(db, client, charset):
    assert post_name(client, "/rooms/", "Zoë".encode(charset), charset).status_code == 302
    assert Player.objects.get().name == "Zoë"


def connect_sources(response):
    directives = [each.split() for each in response["Content-Security-Policy"].split(";")]
    return next(set(sources) for name, *sources in directives if name == "connect-src")


def test_a_page_may_use_only_this_site_and_may_not_be_framed(db, client):
    directives = set(client.get("/")["Content-Security-Policy"].split("; "))

    assert directives > {
        "default-src 'self'",
        "base-uri 'none'",
        "form-action 'self'",
        "frame-ancestors 'none'",
        "object-src 'none'",
    }


def test_the_policy_names_this_sites_sockets_and_no_others(db, client):
    client.get("/", headers={"Host": "127.0.0.1:9000"})
    response = client.get("/", headers={"Host": "localhost:8000"})

    assert connect_sources(response) == {"'self'", "ws://localhost:8000", "wss://localhost:8000"}


def test_the_public_address_is_named_when_a_proxy_hides_it(db, client, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://play.example.com"]

    assert "wss://play.example.com" in connect_sources(client.get("/"))


@pytest.mark.parametrize(("host", "status"), [("wrong.example.com", 400), ("[::1]:8000", 200)])
def test_a_host_that_is_wrong_or_cannot_be_spelled_is_left_out(db, client, host, status):
    response = client.get("/", headers={"Host": host})

    assert (response.status_code, connect_sources(response)) == (status, {"'self'"})
