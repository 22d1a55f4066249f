"""What a request may send, tried on a real web process."""

import http.client
import io
import json
import random
import socket
import tracemalloc
from urllib.parse import urlencode

import pytest
from django.http import QueryDict
from requests import Request as Draft

from config.server.bodies import KB, MB, MOST_CHUNKS, MOST_PARTS, Request
from tests.cast import eventually

FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data; boundary=B"


def answer_to(site, path, headers, sent=b""):
    """The status and text that come back while the request is still unfinished."""
    lines = [f"POST {path} HTTP/1.1", "Host: 127.0.0.1", *map(": ".join, headers.items())]
    with socket.create_connection((site.webs[0].host, site.webs[0].port), 20) as line:
        line.sendall("\r\n".join([*lines, "", ""]).encode() + sent)
        assert line.recv(12, socket.MSG_PEEK) != b"HTTP/1.1 100"
        response = http.client.HTTPResponse(line)
        response.begin()
        return response.status, response.read().decode()


def form_request(body):
    scope = {"method": "POST", "path": "/", "headers": [(b"content-type", FORM.encode())]}
    return Request(scope, io.BytesIO(body))


@pytest.mark.parametrize(
    ("path", "kind", "size", "limit"),
    [
        ("/rooms/", FORM, 64 * KB + 1, "64 KB"),
        ("/static/css/site.css", MULTIPART, 64 * KB + 1, "64 KB"),
        ("/studies/abc/delete/", FORM, 64 * KB + 1, "64 KB"),
        ("/import/", FORM, 10_000_005, "2.5 MB"),
        ("/%69mport/?page=2", MULTIPART, 11 * MB, "10 MB"),
        ("/analysis/import/", MULTIPART, 3 * MB, "1 MB"),
        ("/analysis/export/", MULTIPART, 3 * MB, "10,000 moves"),
        ("/studies/", FORM, 30 * MB, "10,000 moves"),
        ("/studies/abc/save/", MULTIPART, 3 * MB, "10,000 moves"),
    ],
)
def test_a_body_over_its_limit_is_refused_before_it_is_sent(site, path, kind, size, limit):
    headers = {"Content-Type": kind, "Content-Length": str(size), "Expect": "100-continue"}

    status, text = answer_to(site, path, headers)

    assert status == 413
    assert limit in text


@pytest.mark.parametrize(
    ("path", "chunk", "count", "limit"),
    [("/rooms/", b"x" * KB, 65, "64 KB"), ("/import/", b"x", MOST_CHUNKS + 1, "100,000 chunks")],
    ids=["bytes", "chunks"],
)
def test_a_chunked_body_is_refused_as_it_passes_its_limit(site, path, chunk, count, limit):
    sent = b"%x\r\n%s\r\n" % (len(chunk), chunk) * count

    status, text = answer_to(site, path, {"Transfer-Encoding": "chunked"}, sent)

    assert status == 413
    assert limit in text


def test_each_kind_of_caller_can_show_the_refusal_after_sending_everything(site):
    ann, much = site.visitor(), "x" * 12 * MB
    page = ann.post("/import/", files={"file": much}, headers={"Accept": "text/html"})
    partial = ann.post("/rooms/", name=much, headers={"HX-Request": "true"})
    save = ann.post("/studies/", tree=much, headers={"HX-Request": "true"})

    assert [each.status_code for each in (page, partial, save)] == [413] * 3
    assert "<h1>That is too large</h1>" in page.text
    assert "larger than 10 MB" in page.text
    assert partial.text.startswith('<div id="refusal" data-code="413"')
    assert ">That is larger than 64 KB" in partial.text
    assert save.json()["message"].startswith("This analysis is larger than 2.5 MB.")


def test_a_body_of_exactly_the_limit_reaches_its_view(site):
    answer = site.visitor().post("/rooms/", name="x" * (64 * KB - len("name=")))

    assert answer.status_code == 422


def test_the_event_loop_does_not_parse_a_form(site):
    """Twisted's parser would answer this one with a bare 400 of its own."""
    headers = {"Content-Type": "multipart/form-data; boundary=B", "Content-Length": "4"}

    assert answer_to(site, "/no/such/page/", headers, b"junk")[0] == 404


def test_a_chunked_upload_is_read(site):
    ann = site.visitor()
    ann.get("/")
    form = Draft("POST", site.url, files={"file": ("a.pdn", "1. 11-15 23-19 *")}).prepare()
    headers = {
        "Content-Type": form.headers["Content-Type"],
        "X-CSRFToken": ann.session.cookies["csrftoken"],
    }

    report = ann.request("POST", "/import/", data=iter([form.body]), headers=headers)

    assert report.status_code == 200
    eventually(lambda: "/g/" in ann.get(report.url).text)


def test_a_long_study_can_be_sent_as_a_plain_form(site):
    tree = {"start": "B:W21-32:B1-12", "comment": "é + 50% & " * 15_000 + "end"}
    ann = site.visitor()

    url = ann.post("/studies/", tree=json.dumps(tree, ensure_ascii=False)).json()["url"]

    assert " ".join(ann.get(f"{url[:-1]}.pdn").text.split()).count("é + 50% &") == 15_000


@pytest.mark.parametrize(("multipart", "most"), [(True, MOST_PARTS), (False, 1000)])
def test_a_form_of_too_many_fields_is_refused_in_words(site, multipart, most):
    def send(count):
        fields = {f"field{number}": (None, "x") if multipart else "x" for number in range(count)}
        return site.visitor().post("/import/", **{"files" if multipart else "data": fields})

    refused = send(most + 1)

    assert send(most).status_code == 422
    assert refused.status_code == 413
    assert refused.text == f"That form has {most + 1:,} fields, and the most is {most:,}."


def test_a_long_form_reads_as_django_would_read_it():
    chance = random.Random(1)
    bits = ["%22", "%C3%A9", "%F0%9F%91%91", "%", "%2", "%ff", "+", "%2B", "=", "a", "\n", "é"]
    values = ("".join(chance.choices(bits, k=40_000)) for _ in range(3))
    body = "a={}&&empty=&bare&a={}&%C3%A9={}".format(*values).encode()

    assert dict(form_request(body).POST.lists()) == dict(QueryDict(body).lists())


def test_a_form_full_of_escapes_takes_a_few_times_its_size_to_read():
    body = urlencode({"text": '"a' * 250_000}).encode()
    request = form_request(body)
    tracemalloc.start()
    try:
        assert len(request.POST["text"]) == 500_000
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()

    assert peak < 10 * len(body)
