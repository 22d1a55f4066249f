import pytest

pytestmark = pytest.mark.django_db


def connect_sources(response):
    directives = [each.split() for each in response["Content-Security-Policy"].split(";")]
    return next(set(sources) for name, *sources in directives if name == "connect-src")


def test_the_policy_names_this_sites_sockets_and_no_others(client):
    client.get("/", headers={"Host": "127.0.0.1:9000"})
    response = client.get("/", headers={"Host": "localhost:8000"})

    assert connect_sources(response) == {"'self'", "ws://localhost:8000", "wss://localhost:8000"}


def test_the_public_address_is_named_when_a_proxy_hides_it(client, settings):
    settings.CSRF_TRUSTED_ORIGINS = ["https://play.example.com"]

    assert "wss://play.example.com" in connect_sources(client.get("/"))


@pytest.mark.parametrize(("host", "status"), [("wrong.example.com", 400), ("[::1]:8000", 200)])
def test_a_host_that_is_wrong_or_cannot_be_spelled_is_left_out(client, host, status):
    response = client.get("/", headers={"Host": host})

    assert (response.status_code, connect_sources(response)) == (status, {"'self'"})
