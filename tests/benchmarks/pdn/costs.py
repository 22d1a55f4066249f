"""What the costliest requests take of a web process."""

import json
import random

from games.rules.moves import legal_moves
from games.rules.pdn import MAX_NODES
from games.rules.position import starting_position
from games.rules.rulesets import INTERNATIONAL
from tests.benchmarks.pdn.growth import collection
from tests.benchmarks.site.load import cpu_seconds
from tests.harness.site import Site

FLOODS = (")", "()", "!", "1 ", "\n ", "{}", "$1", "W:W1 ", '[a "')
MAIN_LINE, VARIATION = 80, 12


def largest_study():
    """Seeded random variations off one International game, with a comment on every fifth move."""
    rng, nodes, reached = random.Random(1), [], {-1: starting_position(INTERNATIONAL)}
    while len(nodes) < MAX_NODES:
        at = rng.randrange(min(len(nodes), MAIN_LINE)) if nodes else -1
        for _ in range(min(VARIATION if nodes else MAIN_LINE, MAX_NODES - len(nodes))):
            if legal := legal_moves(INTERNATIONAL, reached[at]):
                move, comment = rng.choice(legal), "" if len(nodes) % 5 else "x" * 90
                reached[len(nodes)] = reached[at].after(move)
                nodes.append({"parent": at, "move": str(move), "comment": comment})
                at = len(nodes) - 1
    return {
        "variant": "international",
        "tree": (json.dumps({"start": "W:W31-50:B1-20", "nodes": nodes})),
    }


def costliest_requests():
    with Site() as site:
        visitor = site.visitor()

        def cost(what, send):
            before = cpu_seconds(site.webs)
            answer = send()
            print(f"{what}: {cpu_seconds(site.webs) - before:.2f} CPU s, {answer.status_code}")
            return answer

        def upload(what, data):
            cost(what, lambda: visitor.post("/analysis/import/", files={"file": data}))

        upload("A first, small import", b"1. 11-15 {a} (1. 9-13) *")
        fields = {name: (None, value) for name, value in largest_study().items()}
        url = cost("Largest study, save", lambda: visitor.post("/studies/", files=fields)).json()[
            "url"
        ]
        file = cost("Largest study, PDN", lambda: visitor.get(f"{url[:-1]}.pdn"))
        upload("Largest study, import", file.content)
        upload("1 MB of games", collection(1500)[: 10**6])
        for unit in FLOODS:
            upload(f"1 MB of {unit!r}", f"1. 11-15 {unit * (999_000 // len(unit))}".encode())
