"""A request as it arrives, on the event loop: its body is measured there, and never parsed."""

from typing import Any
from urllib.parse import unquote

from daphne.http_protocol import HTTPFactory, WebRequest

from config.server.bodies import MOST_CHUNKS, allowance_for, too_large_response

LINGER_SECONDS = 30
"""A browser reads no answer until it has sent everything, so the rest is taken and thrown away."""


class MeasuredRequest(WebRequest):
    def __init__(self, *args: Any) -> None:
        super().__init__(*args, parsePOSTFormSubmission=False)
        self.refused = False
        self.bytes = self.chunks = 0

    def gotLength(self, length: int | None) -> None:
        """The headers have come. A chunked body has no length."""
        path = unquote(self.channel._path.partition(b"?")[0].decode("latin-1"))
        self.allowance = allowance_for(path, self._header("Content-Type"))
        self.comes_in_chunks = length is None
        if length and length > self.allowance.most_bytes:
            self.requestHeaders.removeHeader("Expect")
            self._refuse(self.allowance.why)
        else:
            super().gotLength(length)

    def handleContentChunk(self, data: bytes) -> None:
        if self.refused:
            return
        self.bytes += len(data)
        self.chunks += self.comes_in_chunks
        if self.bytes > self.allowance.most_bytes:
            self._refuse(self.allowance.why)
        elif self.chunks > MOST_CHUNKS:
            self._refuse(f"That came in more than {MOST_CHUNKS:,} chunks. Send larger ones.")
        else:
            super().handleContentChunk(data)

    def requestReceived(self, *args: bytes) -> None:
        if self.refused:
            return
        if self.comes_in_chunks:
            # Django takes a multipart form with no length to be empty.
            self.requestHeaders.setRawHeaders("Content-Length", [str(self.bytes)])
        super().requestReceived(*args)

    def _refuse(self, why: str) -> None:
        self.refused = True
        response = too_large_response(
            why,
            in_json=self.allowance.in_json,
            htmx=bool(self._header("HX-Request")),
            accept=self._header("Accept"),
        )
        response["Connection"] = "close"
        self.transport.write(b"HTTP/1.1 413 Content Too Large\r\n" + response.serialize())
        self.transport.loseWriteConnection()
        self.channel.dataReceived = lambda data: None
        self.channel.callLater(LINGER_SECONDS, self.transport.abortConnection)

    def _header(self, name: str) -> str:
        return (self.getHeader(name.encode()) or b"").decode("latin-1")


def measure_bodies(factory: HTTPFactory) -> None:
    """Daphne has no setting for the class of its requests."""
    build = factory.buildProtocol

    def build_measuring(address: Any) -> Any:
        protocol = build(address)
        protocol.requestFactory = MeasuredRequest
        return protocol

    factory.buildProtocol = build_measuring
