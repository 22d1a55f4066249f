"""The sentence for each code that a `Refusal` can have. It needs no Django, as the rules do not.

Each is whole and names its values, so that it can be translated.
"""

from collections.abc import Mapping

from games.words import api, events, learn, people, play, records, rooms, rules, server, site

AREAS = (site, server, rules, play, people, records, learn, rooms, events, api)
SENTENCES = {code: text for area in AREAS for code, text in area.SENTENCES.items()}


def say(code: str, values: Mapping[str, object]) -> str:
    sentence = SENTENCES[code]
    if isinstance(sentence, tuple):
        sentence = sentence[values["count"] != 1]
    return sentence.format_map(values)
