"""No test runs Safari, so the source is read for what iOS 15 lacks."""

import re
from pathlib import Path

import pytest

STATIC = Path(__file__).parents[2] / "static"
MISSING = {
    "js": r"AbortSignal\.\w+\(|\.(toSorted|toReversed|toSpliced|groupBy|requestSubmit)\("
    r"|\.(withResolvers|checkVisibility|showPopover)\(|requestIdleCallback|\(\?<[=!]|\bstatic \{",
    "css": r"(?<!width: )(?<!--board-percent: )\b[\d.]+(cq[whib]|r?lh)\b|@container|subgrid"
    r"|color-mix\(|light-dark\(\w|\(width *[<>]|(^|[{;])\s*&",
}


@pytest.mark.parametrize("kind", MISSING)
def test_nothing_needs_more_than_ios_15(kind):
    files = list((STATIC / kind).rglob(f"*.{kind}"))
    found = {file.name: re.search(MISSING[kind], file.read_text()) for file in files}

    assert files
    assert {name: match[0] for name, match in found.items() if match} == {}
