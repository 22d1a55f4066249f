import re

import pytest

pytestmark = pytest.mark.django_db

WAYS = ["/learn/", "/puzzles/", "/analysis/"]


def links(page, label):
    nav = re.search(rf'<nav [^>]*aria-label="{label}">(.*?)</nav>', page, re.DOTALL)[1]
    return re.findall(r'<a [^>]*href="([^"]*)"', nav)


@pytest.mark.parametrize("path", ["/", "/rules/"])
def test_lessons_puzzles_and_analysis_are_in_the_page_its_menus_and_its_footer(client, path):
    page = client.get(path).text
    assert links(page, "Get better") == WAYS
    for label in ("Main", "Menu", "Footer"):
        assert set(WAYS) <= set(links(page, label))


@pytest.mark.parametrize(
    ("key", "course", "puzzles"),
    [
        ("american-quick", "american", "american"),
        ("international", "international", "international"),
        ("nigerian", "nigerian", "international"),
    ],
)
def test_a_rules_page_leads_to_those_nearest_its_board(client, key, course, puzzles):
    found = links(client.get(f"/rules/{key}/").text, "Get better")
    assert found == [
        f"/learn/#{course}",
        f"/puzzles/?variant={puzzles}",
        f"/analysis/?variant={key}",
    ]
    assert [client.get(link).status_code for link in found] == [200] * 3
