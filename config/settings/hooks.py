"""Functions that the settings hand to libraries."""

import logging
import re
from wsgiref.headers import Headers

A_YEAR = 365 * 24 * 60 * 60


def cache_versioned_files(headers: Headers, path: str, url: str) -> None:
    """What lies under a version's folder never changes: see `config.server.staticfiles`."""
    if re.match(r"/static/[0-9a-f]{12}/", url):
        headers["Cache-Control"] = f"max-age={A_YEAR}, public, immutable"


def shorten_wrong_host(record: logging.LogRecord) -> bool:
    """Scanners try wrong host names all day, so each gets a line and no traceback."""
    record.msg = record.getMessage().replace("to ALLOWED_HOSTS", "to CROWNHEAD_ALLOWED_HOSTS")
    record.args, record.exc_info = (), None
    return True
