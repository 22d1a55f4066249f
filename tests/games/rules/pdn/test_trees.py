"""Annotated PDN, in and out whole."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules.fen import parse_fen
from games.rules.moves import legal_moves
from games.rules.pdn import (
    MAX_NODES,
    MAX_PLIES,
    MAX_VARIATION_DEPTH,
    Node,
    PdnError,
    PdnFailure,
    Tree,
    check_tree,
    clean_comment,
    read_games,
    read_trees,
    write_tree,
)
from games.rules.pdn.tree import tidy_marks
from games.rules.position import starting_position
from games.rules.rulesets import AMERICAN, INTERNATIONAL
from tests.games.rules.pdn.support import game, main_line, opened
from tests.games.rules.pdn.test_fuzz import PIECES
from tests.games.rules.support import EVERY_RULE_SET

seeded = settings(max_examples=100, derandomize=True, deadline=None, database=None)

START = starting_position(AMERICAN)
KINGS = parse_fen(AMERICAN, "B:WK32:BK1")
SHUFFLE = ["1-5", "32-28", "5-1", "28-32"]
AWKWARD = [
    *("{", "}", "(", ")", "\n", "\r\n", "\n\n", "%", ";", "*", "$1", "\\", '"', " ", "\x00", "é高"),
    *("&#125;", "&#38;", "&", "[%before]", "[%clk 0:01:02]", '\n[Event "x"]', "1. 11-15", "1-0"),
]


def tree(text, rules=None):
    [item] = read_trees(text, rules)
    assert isinstance(item, Tree), item
    assert list(read_trees(write_tree(item))) == [item]
    return item


def moves_of(text):
    return " ".join(write_tree(tree(text, AMERICAN)).partition("\n\n")[2].split())


def test_everything_lands_on_its_move():
    read = tree(
        '[Event "Club"] [Round "?"] [Opening "Single Corner"] [Result "0-1"]\n'
        "{A lesson} 1. 11-15!? $14 {Best} ({Or} 1. 9-13 22-18 (1... 21-17?? {no}) 2. 10-15*)"
        " (1. 9-14) {Then} 1... 22-18 0-1",
        AMERICAN,
    )
    nodes = (
        Node(-1, "11-15", comment="Best", marks=("!?", "$14")),
        Node(0, "22-18", before="Then"),
        Node(-1, "9-13", before="Or"),
        Node(2, "22-18"),
        Node(3, "10-15", marks=("$7",)),
        Node(2, "21-17", comment="no", marks=("??",)),
        Node(-1, "9-14"),
    )
    tags = {"Event": "Club", "Opening": "Single Corner"}
    assert read == Tree(AMERICAN, START, nodes, "A lesson", tags, "second")
    assert read.notes == ()


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("% title\n{intro} 1. 11-15 ; best\n22-18", "{title intro} 1. 11-15 {best} 1... 22-18 *"),
        ('[Site ""] 1. {first} 11-15 {a} {b}', "{[%before] first} 1. 11-15 {a b} *"),
        ("1. 11-15 {a {b} c} 22-18", "1. 11-15 {a &#123;b&#125; c} 1... 22-18 *"),
        ("1. 11-15 (!?) 22-18 (see game 3)", "1. 11-15(!?) 22-18 {(see game 3)} *"),
        ("1. 11-15 is best 22-18 +- [Red wins]", "1. 11-15 {is best} 1... 22-18 {+- [Red wins]} *"),
        ("1. 11-15 (9-13 1-0) {last} 1-0 {on time}", "1. 11-15 {last on time} (1. 9-13 {1-0}) *"),
        ("1. 11-15 (23-19 8-11) 22-18", "1. 11-15 22-18 (1... 23-19 2. 8-11) *"),
        ("1. 11-15 (9-13 (9-14))", "1. 11-15 (1. 9-13) (1. 9-14) *"),
        ("1. 11-15 (11-15 22-18) 23-19", "1. 11-15 (1. 11-15 22-18) 1... 23-19 *"),
        ("1. f6-e5 (1. h6-g5!) c3-d4", "1. 11-15 (1. 12-16!) 1... 22-18 *"),
        ("1. 11-15 (1. 9-13; 1. 9-14)", "1. 11-15 (1. 9-13) (1. 9-14) *"),
        ("1. 11-15 (1. 9-13; 1... 22-18; 2. 5-9)", "1. 11-15 (1. 9-13 22-18 2. 5-9) *"),
        ("1. 11-15 (9-13 22-18 2. 5-9; 1. 9-14)", "1. 11-15 (1. 9-13 22-18 2. 5-9) (1. 9-14) *"),
        ("1. 11-15 22-18*", "1. 11-15 22-18 *"),
        ("1. c3-d4 (1. a3-b4!) f6-e5", "1. 11-15 (1. 12-16!) 1... 22-18 *"),
        ("1. 11-15 {[%clk 0:01:02]} 22-18", "1. 11-15 {[%clk 0:01:02]} 1... 22-18 *"),
        ('[FEN "B:W6,14,32:B1,4"] 1. 1x17 (1x10 10x17!)', "1. 1x10x17 (1. 1x10x17!) *"),
    ],
)
def test_as_people_write(written, meant):
    assert moves_of(written) == meant
    assert tree(written, AMERICAN).notes == ()


def test_a_comment_between_games_goes_to_the_nearer():
    one, two = read_trees("1. 11-15 1-0 {on\n\ntime}\n\nGame two\n1. 9-13 0-1")
    assert (one.nodes[0].comment, two.comment) == ("on\n\ntime", "Game two")


@pytest.mark.parametrize(
    ("written", "kept", "cause"),
    [
        (
            "1. 11-15 23-19 (22-18 2. 9-13! {why} (2. 15x22) 18x11)",
            "1. 11-15 23-19 (1... 22-18 {2. 9-13! &#123;why&#125; (2. 15x22) 18x11}) *",
            "at move 2, Black's 9-13: You must jump",
        ),
        ("1. 11-15 (1. 11-18) 22-18", "1. 11-15 {(1. 11-18)} 1... 22-18 *", "one square at a"),
        ("1. 11-15 (9-13 22-B 5-9)", "1. 11-15 (1. 9-13 {22-B 5-9}) *", '"22-B" is not a move'),
        ('[Event "x"] (1. 9-13) *', "{(1. 9-13)} *", "no move to stand in for"),
    ],
)
def test_a_variation_that_cannot_be_played_is_kept_as_a_comment_with_its_cause(
    written, kept, cause
):
    assert moves_of(written) == kept
    [note] = tree(written, AMERICAN).notes
    assert cause in note


def test_a_bad_main_line_fails_only_its_own_game():
    bad, good = read_trees("1. 11-15 22-18 2. 9-13 *\n\n1. 9-13 {fine} *")
    assert "You must jump" in bad.error
    assert opened("1. 11-15 *\n\n1. 9-13 {fine} *").tree(1) == good


def test_games_are_listed_without_being_played():
    file = opened('[White "Ada"] [Black "Bo"] 1. 1-2 *\n1. 9-13 *')
    assert [str(file.title(index)) for index in range(len(file))] == [
        "Game 1 (Ada – Bo)",
        "Game 2",
    ]


def test_a_flying_king_keeps_the_route_that_was_played():
    start = parse_fen(INTERNATIONAL, "W:WK46:B19,37")
    played = Tree(INTERNATIONAL, start, (Node(-1, "46x28x5"),))
    assert tree(write_tree(played)) == played


def random_tree(rules, chance):
    nodes, start = [], starting_position(rules)

    def words():
        return clean_comment("".join(chance.choices(AWKWARD, k=chance.choice([0, 0, 1, 5]))))

    def grow(parent, position, budget):
        legal = legal_moves(rules, position)
        for move in (
            chance.choices(legal, k=chance.choice([1, 1, 1, 3])) if legal and budget else ()
        ):
            marks = chance.sample(["!", "?!", "*", "$1", "$140"], chance.choice([0, 0, 1, 5]))
            marks += ["(!)"] * (chance.random() < 0.1)
            nodes.append(Node(parent, str(move), words(), words(), tidy_marks(marks)))
            grow(len(nodes) - 1, position.after(move), budget - 1)
            budget = min(budget, 4)

    grow(-1, start, 14)
    result = chance.choice(["first", "second", "draw", None])
    return Tree(rules, start, tuple(nodes), words(), {"Event": 'A "b" {c}'}, result)


@pytest.mark.parametrize("rules", EVERY_RULE_SET.values(), ids=EVERY_RULE_SET)
@pytest.mark.parametrize("seeds", [4, pytest.param(12, marks=pytest.mark.sweep)])
def test_any_tree_comes_back_unchanged_and_its_main_line_is_a_game(rules, seeds):
    trees = [random_tree(rules, random.Random(seed)) for seed in range(seeds)]
    text = "".join(map(write_tree, trees))
    assert list(read_trees(text.encode())) == trees
    assert [each.moves for each in read_games(text)] == list(map(main_line, trees))


@seeded
@given(st.lists(st.sampled_from([*AWKWARD, *"\x85\ud800\ufeff\t\x1c\xa0"])).map("".join))
def test_any_comment_comes_back_as_it_was_cleaned(text):
    def commented(text):
        return Tree(AMERICAN, START, (Node(-1, "11-15", text, text),), text)

    assert tree(write_tree(commented(text))) == commented(clean_comment(text))


@seeded
@given(st.lists(st.sampled_from([*PIECES, *"()()", "9-13", "{a}", "$1", "??"])), st.booleans())
def test_any_text_gives_the_plain_readers_games(pieces, spaced):
    text = "1. 11-15 " + (" " if spaced else "").join(pieces)
    try:
        plain = list(read_games(text))
    except PdnError:
        return
    for each, whole in zip(plain, read_trees(text), strict=True):
        if isinstance(each, PdnFailure):
            assert (whole.index, whole.error) == (each.index, each.error)
        else:
            assert main_line(whole) == each.moves
            assert tree(write_tree(whole)).nodes == whole.nodes


def shuffling(plies):
    return [Node(ply - 1, SHUFFLE[ply % 4]) for ply in range(plies)]


def nested(depth):
    """Each move of a line is the second of two."""
    nodes = []
    for ply in range(depth):
        nodes += [Node(len(nodes) - 1, SHUFFLE[ply % 4])] * 2
    return nodes


def test_the_longest_line_and_the_deepest_variation_come_back():
    for nodes in (shuffling(MAX_PLIES), nested(MAX_VARIATION_DEPTH)):
        written = Tree(AMERICAN, KINGS, tuple(replace(node, comment="a") for node in nodes))
        text = write_tree(written)
        assert list(read_trees(text)) == [written]
        assert game(text).moves == main_line(written)


@pytest.mark.parametrize(
    ("nodes", "cause"),
    [
        (shuffling(MAX_PLIES + 1), "longer than 2,000 moves"),
        (nested(MAX_VARIATION_DEPTH + 1), "more than 50 deep"),
        ([Node(-1, "1-5")] * (MAX_NODES + 1), "more than 10,000 moves"),
        ([Node(0, "1-5")], "does not follow an earlier move"),
        ([Node(-1, "1-9")], "At move 1, 1-9: Move along a diagonal"),
        ([Node(-1, "1x5")], "must be written 1-5"),
        ([Node(-1, "1-5", marks=("}",))], "is not a mark"),
        ([Node(-1, "1-5", marks=("!",) * 9)], "at most 8 marks"),
    ],
)
def test_a_tree_that_would_not_come_back_is_refused(nodes, cause):
    with pytest.raises(PdnError, match=cause):
        check_tree(Tree(AMERICAN, KINGS, tuple(nodes)))


def test_a_file_with_too_many_moves_is_refused():
    [failure] = read_trees("1. 11-15" + " (9-13)" * MAX_NODES)
    assert "more than 10,000 moves" in failure.error


@pytest.mark.parametrize("space", "\xa0\u2009\u202f\u3000")
def test_any_kind_of_space_may_stand_in_a_tag(space):
    text = '[Event "Final" ]\n[ FEN "B:W18,32:B1,14"]\n\n1. 14x23! 32-27 (1... 32-28) *'
    [tree] = read_trees(text.replace(" ", space))
    assert (tree.tags, tree.comment) == ({"Event": "Final"}, "")
    assert tree.start == parse_fen(AMERICAN, "B:W18,32:B1,14")
    assert [node.move for node in tree.nodes] == ["14x23", "32-27", "32-28"]


@pytest.mark.parametrize(
    ("marks", "written"),
    [
        (("*",), "11-15 $7"),
        (("*", "!"), "11-15! $7"),
        (("$14", "!", "?!", "$6"), "11-15! $14 $6"),
        (("!", "(?)", "!!!"), "11-15(?) $1 $3"),
    ],
)
def test_a_move_is_written_with_one_sign_at_most_and_then_nags(marks, written):
    text = write_tree(Tree(AMERICAN, START, (Node(-1, "11-15", marks=marks),)))
    assert text.endswith(f"1. {written} *\n\n")
