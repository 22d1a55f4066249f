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
