"""Someone who uses a running site without a browser."""

import requests
from websockets.sync.client import connect


class Visitor:
    """One person's cookies, over HTTP and over sockets.

    ann = Visitor(site.url)
    room = ann.post("/rooms/", name="Ann")      # follows the redirect; CSRF is taken care of
    with ann.socket("/ws/r/ABC234/") as socket:
        socket.send('{"turn": "...", "move": "11-15"}')
        html = socket.recv(timeout=5)

    Cookies take no notice of ports, so setting `url` moves the person to another web process.
    """

    def __init__(self, url):
        self.url = url
        self.session = requests.Session()
        self.session.trust_env = False

    @property
    def cookie_header(self):
        return "; ".join(f"{cookie.name}={cookie.value}" for cookie in self.session.cookies)

    def request(self, method, path, **options):
        url = path if "://" in path else self.url + path
        return self.session.request(method, url, **{"timeout": 30, **options})

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def post(self, path, data=None, *, files=None, headers=None, allow_redirects=True, **fields):
        if "csrftoken" not in self.session.cookies:
            self.get("/")
        token = self.session.cookies["csrftoken"]
        return self.request(
            "POST",
            path,
            data={**(data or {}), **fields},
            files=files,
            headers={"X-CSRFToken": token, "Origin": self.url, **(headers or {})},
            allow_redirects=allow_redirects,
        )

    def socket(self, path, **options):
        """A `websockets` connection with this person's cookies, and the site as its origin."""
        defaults = {
            "origin": self.url,
            "additional_headers": {"Cookie": self.cookie_header},
            "proxy": None,
            "close_timeout": 1,
            "max_queue": None,
        }
        return connect("ws" + self.url.removeprefix("http") + path, **{**defaults, **options})
