"""The protocol's lines: `command name=value name="two words" flag`."""

import re

_ARGUMENT = re.compile(r'([^\s="]+)(?:\s*=\s*(?:"([^"]*)"|([^\s"]*)))?')


class HubError(Exception):
    """A line cannot be obeyed. The message goes to the client."""


def parse(line: str) -> tuple[str, dict[str, str]]:
    """A flag's value is empty, and so is a blank line's command."""
    if line.count('"') % 2:
        raise HubError("A quotation mark is not closed.")
    pairs = [(name, quoted or bare) for name, quoted, bare in _ARGUMENT.findall(line)]
    return pairs[0][0] if pairs else "", dict(pairs[1:])


def compose(command: str, /, **arguments: object) -> str:
    words = [command]
    for name, value in arguments.items():
        # The protocol has no escapes, and names no encoding.
        text = str(value).replace('"', "'").encode("ascii", "backslashreplace").decode()
        words.append(f"{name}={text}" if re.fullmatch(r"[^\s=]+", text) else f'{name}="{text}"')
    return " ".join(words)
