"""A push service on loopback, and the browsers behind it: it checks and decrypts what it gets."""

import base64
import ipaddress
import json
import re
import secrets
import ssl
import threading
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec, utils
from cryptography.hazmat.primitives.ciphers.aead import AESGCM
from cryptography.hazmat.primitives.kdf.hkdf import HKDF

PUSH_KEY = "a-push-key-for-tests-only-0123456789abcdefg"
CURVE = ec.SECP256R1()

_PUSH_MANAGER = """(json) => {
  if (!globalThis.PushManager) return;
  const held = () => localStorage.pushKey ? {
    options: { applicationServerKey: new Uint8Array(JSON.parse(localStorage.pushKey)).buffer },
    toJSON: () => json,
    unsubscribe: async () => delete localStorage.pushKey,
  } : null;
  PushManager.prototype.getSubscription = async () => held();
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.pushKey = JSON.stringify([...applicationServerKey]);
    return held();
  };
}"""


def encode(data):
    return base64.urlsafe_b64encode(data).rstrip(b"=").decode()


def decode(text):
    return base64.urlsafe_b64decode(f"{text}==")


@dataclass
class Device:
    """One browser's subscription. `status` and `delay` say how the service answers for it."""

    endpoint: str
    key: ec.EllipticCurvePrivateKey = field(default_factory=lambda: ec.generate_private_key(CURVE))
    secret: bytes = field(default_factory=lambda: secrets.token_bytes(16))
    status: int = 201
    location: str = ""
    retry_after: str = ""
    text: str = ""
    delay: float = 0
    received: list = field(default_factory=list)
    """Each message as decrypted, with its `headers`, its `claims`, and the `signer`'s key."""

    @property
    def point(self):
        return self.key.public_key().public_bytes(
            serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint
        )

    @property
    def fields(self):
        return {
            "endpoint": self.endpoint,
            "p256dh": encode(self.point),
            "auth": encode(self.secret),
        }

    def stand_in(self, context):
        """Be a Playwright context's subscription. A real one would call the browser's maker."""
        subscription = {"endpoint": self.endpoint, "keys": self.fields}
        context.add_init_script(f"({_PUSH_MANAGER})({json.dumps(subscription)})")

    @property
    def titles(self):
        return [message["title"] for message in self.received]

    def decrypt(self, body):
        """RFC 8291, written out so as not to share a fault with the library that encrypts."""

        def derive(key, salt, info, length):
            return HKDF(hashes.SHA256(), length, salt, info).derive(key)

        salt, sender, record = body[:16], body[21:86], body[86:]
        shared = self.key.exchange(
            ec.ECDH(), ec.EllipticCurvePublicKey.from_encoded_point(CURVE, sender)
        )
        key = derive(shared, self.secret, b"WebPush: info\0" + self.point + sender, 32)
        cipher = AESGCM(derive(key, salt, b"Content-Encoding: aes128gcm\0", 16))
        padded = cipher.decrypt(derive(key, salt, b"Content-Encoding: nonce\0", 12), record, None)
        return json.loads(padded.rstrip(b"\0").removesuffix(b"\2"))


def verified(authorization):
    """The claims and the key of a VAPID header (RFC 8292). Raises if it is wrongly signed."""
    parts = dict(part.split("=") for part in authorization.removeprefix("vapid ").split(","))
    signed, _, signature = parts["t"].rpartition(".")
    numbers = [int.from_bytes(half) for half in (decode(signature)[:32], decode(signature)[32:])]
    ec.EllipticCurvePublicKey.from_encoded_point(CURVE, decode(parts["k"])).verify(
        utils.encode_dss_signature(*numbers), signed.encode(), ec.ECDSA(hashes.SHA256())
    )
    return {"claims": json.loads(decode(signed.split(".")[1])), "signer": parts["k"]}


def is_well_formed(headers, claims):
    """By the strictest of the real services on each point."""
    return (
        0 < int(headers["TTL"]) <= 28 * 24 * 3600
        and headers["Urgency"] in ("very-low", "low", "normal", "high")
        and re.fullmatch(r"([\w-]{4}){1,8}", headers["Topic"], re.ASCII)
        and claims["sub"].startswith(("https://", "mailto:"))
        and "localhost" not in claims["sub"]
        and 0 < claims["exp"] - time.time() <= 24 * 3600
    )


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        device = self.server.devices[self.path]
        message = device.decrypt(self.rfile.read(int(self.headers["Content-Length"])))
        details = verified(self.headers["Authorization"]) | {"headers": dict(self.headers)}
        if not is_well_formed(self.headers, details["claims"]):
            self.send_error(400)
            return
        device.received.append(message | details)
        time.sleep(device.delay)
        self.send_response(device.status)
        self.send_header("Location", device.location)
        self.send_header("Retry-After", device.retry_after)
        self.send_header("Content-Length", str(len(device.text)))
        self.end_headers()
        self.wfile.write(device.text.encode())

    def log_message(self, *_):
        pass


class PushService(ThreadingHTTPServer):
    """`with PushService(folder) as service`. A site whose environment has `env` sends only here."""

    def __init__(self, folder):
        super().__init__(("127.0.0.1", 0), Handler)
        self.host = f"127.0.0.1:{self.server_port}"
        self.devices = {}
        certificate = folder / "push.pem"
        certificate.write_bytes(_self_signed())
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self.socket = context.wrap_socket(self.socket, server_side=True)
        self.env = {
            "CROWNHEAD_PUSH_KEY": PUSH_KEY,
            "CROWNHEAD_PUSH_SERVICES": self.host,
            "SSL_CERT_FILE": str(certificate),
            "no_proxy": "127.0.0.1",
        }

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def new_device(self):
        path = f"/send/{secrets.token_hex(8)}"
        self.devices[path] = Device(f"https://{self.host}{path}")
        return self.devices[path]


def _self_signed():
    key, now = ec.generate_private_key(CURVE), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Push service for tests")
    address = x509.IPAddress(ipaddress.ip_address("127.0.0.1"))
    certificate = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now, now + timedelta(days=1))
        .add_extension(x509.SubjectAlternativeName([address]), critical=False)
        .sign(key, hashes.SHA256())
    )
    pem = serialization.Encoding.PEM
    private = key.private_bytes(
        pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    )
    return certificate.public_bytes(pem) + private
