"""A tree of variations as JSON: what a page is handed, what it sends back, and what a study stores.

{"start": FEN, "comment": "", "tags": [[name, value], …], "result": null,
 "nodes": [{"parent": -1, "move": "11-15", "comment": "", "before": "", "marks": ["!?"]}, …]}

The nodes are a flat list, since a line may be thousands of moves long. What is empty is left out.
"""

import hashlib
import json
from collections.abc import Iterator
from typing import Any, TypeVar

from games.lib.refusals import Invalid
from games.rules import budget, pdn
from games.rules.fen import format_fen, parse_start
from games.rules.pdn.tags import RESULTS
from games.rules.rulesets import RuleSet

Document = dict[str, Any]
T = TypeVar("T")

MAX_TEXT = 200_000
"""Characters in all of a tree's comments. The largest tree then still fits in one form."""
LIMITS = {
    "moves": pdn.MAX_NODES,
    "plies": pdn.MAX_PLIES,
    "depth": pdn.MAX_VARIATION_DEPTH,
    "text": MAX_TEXT,
}


def document_of(tree: pdn.Tree) -> Document:
    return {
        "start": format_fen(tree.rules, tree.start),
        "comment": tree.comment,
        # Pairs, since Postgres does not keep the order of an object's keys.
        "tags": [list(pair) for pair in tree.tags.items()],
        "result": tree.result,
        "nodes": [_written(node) for node in tree.nodes],
    }


def tree_of(rules: RuleSet, document: Any) -> pdn.Tree:
    """Checks the document's form. Its moves are not played."""
    result = _a(dict, document).get("result")
    if result not in (None, *RESULTS):
        raise Invalid("analysis-malformed")
    nodes = _a(list, document.get("nodes", []))
    if len(nodes) > pdn.MAX_NODES:
        raise Invalid("pdn-too-many-moves", most=pdn.MAX_NODES)
    return pdn.Tree(
        rules=rules,
        start=parse_start(rules, _a(str, document.get("start"))),
        nodes=tuple(map(_node, nodes)),
        comment=_text(document.get("comment", "")),
        tags=_tags(_a(list, document.get("tags", []))),
        result=result,
    )


def read(rules: RuleSet, sent: str) -> pdn.Tree:
    """The tree that a page sent, if it is legal and within the limits."""
    try:
        document = json.loads(sent)
    except (ValueError, RecursionError):
        raise Invalid("analysis-malformed") from None
    tree = tree_of(rules, document)
    require_short_comments(tree)
    pdn.check_tree(tree)
    return tree


def require_short_comments(tree: pdn.Tree) -> None:
    if (length := sum(map(len, _comments_of(tree)))) > MAX_TEXT:
        raise Invalid("analysis-comments-long", length=length, most=MAX_TEXT)


def words_of(rules: RuleSet, document: Document) -> list[str]:
    """All that a person wrote in it, for a moderator."""
    tree = tree_of(rules, document)
    return [*(f"{name}: {value}" for name, value in tree.tags.items()), *_comments_of(tree)]


def fingerprints(title: str, document: Document) -> set[str]:
    """Shared by a study and its copies: its comments, with either its title or its moves.

    No part counts alone, since strangers share titles, games and short comments by chance.
    """
    nodes = document["nodes"]
    texts = (node.get(key) for node in (document, *nodes) for key in ("comment", "before"))
    comments, moves = sorted(filter(None, texts)), sorted(node["move"] for node in nodes)
    pairs = [(title, comments), (moves, comments)] if comments else [(title, moves)]
    return {hashlib.sha256(json.dumps(pair).encode()).hexdigest() for pair in pairs}


def _comments_of(tree: pdn.Tree) -> Iterator[str]:
    texts = (text for node in tree.nodes for text in (node.before, node.comment))
    return filter(None, (tree.comment, *texts))


def _written(node: pdn.Node) -> Document:
    notes = {"comment": node.comment, "before": node.before, "marks": list(node.marks)}
    return {"parent": node.parent, "move": node.move} | {k: v for k, v in notes.items() if v}


def _node(sent: Any) -> pdn.Node:
    marks = _a(list, _a(dict, sent).get("marks", []))
    return pdn.Node(
        parent=_a(int, sent.get("parent")),
        move=_a(str, sent.get("move")),
        comment=_text(sent.get("comment", "")),
        before=_text(sent.get("before", "")),
        marks=tuple(_a(str, mark) for mark in marks),
    )


def _tags(pairs: list[Any]) -> dict[str, str]:
    if any(len(_a(list, pair)) != 2 for pair in pairs):
        raise Invalid("analysis-malformed")
    return {_a(str, name): _text(value).replace("\n", " ") for name, value in pairs}


def _text(sent: Any) -> str:
    if sent == "":
        return ""
    budget.check()
    # JSON can spell half of a surrogate pair, which Postgres cannot store.
    return pdn.clean_comment(_a(str, sent).encode(errors="replace").decode())


def _a(kind: type[T], value: Any) -> T:
    if type(value) is not kind:
        raise Invalid("analysis-malformed")
    return value
