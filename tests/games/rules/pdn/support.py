from games.rules.pdn import PdnFailure, PdnFile, PdnGame, decode, read_games
from games.rules.state import replay

POOL_ONLY = "1. 11-15 22-18 2. 15x22 25x18 3. 12-16 18-15 4. 10x19 24x15 5. 16-19 15x24"
"""It ends with a man's jump backward."""
AMERICAN_ONLY = '[FEN "B:W6,30:B10"] 1. 10-15 30-26'
"""In Pool and Russian 10 must jump backward, and on the other boards these are no moves."""


def opened(data):
    return PdnFile(decode(data).text)


def game(data, rules=None):
    [item] = read_games(data, rules)
    assert isinstance(item, PdnGame), item
    return item


def error(data, rules=None):
    [item] = read_games(data, rules)
    assert isinstance(item, PdnFailure), item
    return item.error


def outline(data):
    """Each game's moves as one string, or None where it failed."""
    return [" ".join(g.moves) if isinstance(g, PdnGame) else None for g in read_games(data)]


def effects(rules, start, paths):
    """What each move does, whichever of its equal routes it takes."""
    return [ply.move.effect for ply in replay(rules, start, paths)]


def main_line(tree):
    children, line, at = tree.children(), [], -1
    while children[at]:
        at = children[at][0]
        line.append(tree.nodes[at].move)
    return tuple(line)
