from games.rules.pdn import PdnFailure, PdnFile, PdnGame, decode, read_games
from games.rules.state import replay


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
