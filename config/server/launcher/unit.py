"""A systemd unit that runs `serve` as this user, from this installation, with these settings."""

import os
import pwd
import re
from pathlib import Path

from config.datadir import DataDir, cache_dir
from config.server.launcher.site import CROWNHEAD, child_environment

_SETTING = re.compile(r"CROWNHEAD_\w+|DATABASE_URL|REDIS_URL|NUMBA_CACHE_DIR|(HTTPS|NO)_PROXY|PATH")
_SECRET = re.compile(r"\w+_(KEYS?|TOKEN)|DATABASE_URL|REDIS_URL|HTTPS_PROXY|\w+_CADDY_OPTIONS")
_PATH = re.compile(r"\w+_(DIR|ROOT)")

UNIT = """\
[Unit]
Description=Crownhead
Wants=network-online.target
After=network-online.target

[Service]
Type=exec
User={user}
ExecStart={command}
{settings}
Restart=always
RestartSec=10
# `serve` stops its processes in order, and restarts any that runs out of memory.
KillMode=mixed
OOMPolicy=continue
# When this user logs out, logind would delete Postgres's shared memory from the usual one.
TemporaryFileSystem=/dev/shm:mode=1777
NoNewPrivileges=yes
{privilege}
[Install]
WantedBy=multi-user.target
"""


def secret_names() -> list[str]:
    """The settings that stay out of the unit, since every user may read that."""
    return [name for name in _settings() if _SECRET.fullmatch(name)]


def unit(data: DataDir, arguments: list[str], lowest_port: int) -> str:
    secrets = secret_names()
    env = {name: value for name, value in _settings().items() if name not in secrets}
    env |= {"CROWNHEAD_DATA_DIR": str(data.path), "CROWNHEAD_CACHE_DIR": str(cache_dir())}
    lines = [
        f"Environment={_quoted(f'{name}={value}')}"
        for name, value in child_environment(env).items()
    ]
    # Without secrets that it was meant to have, the site would start on other keys or data.
    lines.append(f"EnvironmentFile={'' if secrets else '-'}/etc/%N.env")
    program, *words = map(_quoted, [*CROWNHEAD, "serve", *arguments])
    return UNIT.format(
        user=pwd.getpwuid(os.geteuid()).pw_name,
        command=" ".join([program, *(word.replace("$", "$$") for word in words)]),
        settings="\n".join(lines),
        privilege="AmbientCapabilities=CAP_NET_BIND_SERVICE\n" if lowest_port < 1024 else "",
    )


def _settings() -> dict[str, str]:
    return {
        name: str(Path(value).expanduser().absolute()) if _PATH.fullmatch(name) else value
        for name, value in sorted(os.environ.items())
        if value and _SETTING.fullmatch(name)
    }


def _quoted(word: str) -> str:
    if re.fullmatch(r"[\w./:=-]+", word, re.ASCII):
        return word
    escaped = re.sub(r'[\x00-\x1f"\\]', lambda found: f"\\x{ord(found[0]):02x}", word)
    return f'"{escaped}"'.replace("%", "%%")
