"""Every trophy. After adding one, `crownhead backfill_trophies` awards it for old games.

A row is: code, name, tier, what it needs, emblem, and the tally that must reach a goal (1 unless
given). `trophies.tallies` keeps the tallies, most of them from the measures in `trophies.feats`.
"""

# ruff: noqa: E501 (a trophy reads best on one line)

from dataclasses import replace

from games.engine.levels import LEVELS
from games.rules.rulesets import BOARDS
from trophies.trophy import Tier, Trophy

BRONZE, SILVER, GOLD, PLATINUM = Tier

# fmt: off
FAMILIES = {
    "At the table": [
        Trophy("first-game", "Pull Up a Chair", BRONZE, "Finish a game.", "chair", "games"),
        Trophy("games-10", "Regular", BRONZE, "Finish 10 games.", "stack", "games", 10),
        Trophy("games-50", "Part of the Furniture", SILVER, "Finish 50 games.", "stack", "games", 50),
        Trophy("games-250", "Worn Baize", GOLD, "Finish 250 games.", "stack", "games", 250),
        Trophy("first-draw", "Honours Even", BRONZE, "Draw a game.", "scales", "draws"),
        Trophy("rematch", "One More Game", BRONZE, "Finish a rematch.", "again", "rematches"),
        Trophy("rematches-10", "Old Rivals", SILVER, "Finish 10 rematches.", "again", "rematches", 10),
        Trophy("revenge", "Score Settled", BRONZE, "Lose a game, then win the rematch.", "swords", "revenge"),
    ],
    "Winning": [
        Trophy("first-win", "Off the Mark", BRONZE, "Win a game.", "cup", "wins"),
        Trophy("wins-10", "Taste for It", BRONZE, "Win 10 games.", "cup", "wins", 10),
        Trophy("wins-50", "Local Menace", SILVER, "Win 50 games.", "cup", "wins", 50),
        Trophy("wins-200", "Talk of the Town", GOLD, "Win 200 games.", "cup", "wins", 200),
        Trophy("sweep", "Clean Sweep", BRONZE, "Win by capturing every piece.", "broom", "sweep"),
        Trophy("blockade", "Nowhere to Go", SILVER, "Win by leaving your opponent with pieces but no move.", "wall", "blocked"),
        Trophy("comeback-2", "Second Wind", SILVER, "Win after being 2 pieces down with no jump in progress.", "climb", "comeback", 2),
        Trophy("comeback-4", "Back from the Brink", GOLD, "Win after being 4 pieces down with no jump in progress.", "climb", "comeback", 4),
        Trophy("flawless", "Not a Scratch", GOLD, "Capture at least 3 pieces and win without losing one.", "shield", "flawless"),
    ],
    "Streaks": [
        Trophy("streak-3", "Warming Up", BRONZE, "Win 3 games in a row.", "flame", "best-win-streak", 3),
        Trophy("streak-5", "Hot Hand", SILVER, "Win 5 games in a row.", "flame", "best-win-streak", 5),
        Trophy("streak-10", "Wildfire", GOLD, "Win 10 games in a row.", "flame", "best-win-streak", 10),
        Trophy("days-3", "Back Again", BRONZE, "Finish a game on 3 days in a row.", "sun", "best-day-streak", 3),
        Trophy("days-7", "A Full Week", SILVER, "Finish a game on 7 days in a row.", "sun", "best-day-streak", 7),
        Trophy("days-30", "Rain or Shine", GOLD, "Finish a game on 30 days in a row.", "sun", "best-day-streak", 30),
    ],
    "Jumps and kings": [
        Trophy("chain-2", "Hop and Skip", BRONZE, "Capture 2 pieces in one move.", "hops", "chain", 2),
        Trophy("chain-3", "Stepping Stones", SILVER, "Capture 3 pieces in one move.", "hops", "chain", 3),
        Trophy("chain-6", "The Grand Tour", GOLD, "Capture 6 pieces in one move.", "hops", "chain", 6),
        Trophy("first-king", "King Me", BRONZE, "Crown a king.", "crown", "kings"),
        Trophy("kings-3", "Royal Family", SILVER, "Crown 3 kings in one game.", "crown", "kings", 3),
        Trophy("kings-5", "Dynasty", GOLD, "Crown 5 kings in one game.", "crown", "kings", 5),
        Trophy("crownings-100", "Kingmaker", SILVER, "Crown 100 kings in all.", "sceptre", "crownings", 100),
    ],
    "Against the clock": [
        Trophy("flag", "Time, Please", BRONZE, "Win when your opponent's time runs out.", "flag", "flag"),
        Trophy("blitz", "Egg Timer", BRONZE, "Win a game with 3 minutes or less on each clock at the start.", "hourglass", "blitz"),
        Trophy("reflex", "Pure Instinct", SILVER, "Win a timed game of 20 moves or more, spending at most 3 seconds on each.", "bolt", "reflex"),
        Trophy("whisker", "By a Whisker", SILVER, "Win with a bank of time that fell under 5 seconds.", "stopwatch", "whisker"),
    ],
    "Friends and rivals": [
        Trophy("slow-3", "By Return of Post", BRONZE, "Finish a game over days against a person, having moved on 3 different days.", "letter", "slow-days", 3),
        Trophy("slow-10", "Pen Pal", SILVER, "Finish a game over days against a person, having moved on 10 different days.", "letter", "slow-days", 10),
        Trophy("slow-25", "The Long Correspondence", GOLD, "Finish a game over days against a person, having moved on 25 different days.", "letter", "slow-days", 25),
        Trophy("slow-win", "Slept on It", SILVER, "Win a game over days against a person, having moved on 5 different days.", "moon", "slow-win"),
        Trophy("rival-3", "You Again", BRONZE, "Finish a game against the same person on 3 different days.", "pair", "rival-days", 3),
        Trophy("rival-10", "A Standing Date", SILVER, "Finish a game against the same person on 10 different days.", "pair", "rival-days", 10),
        Trophy("rival-50", "Best of Enemies", GOLD, "Finish a game against the same person on 50 different days.", "pair", "rival-days", 50),
    ],
    "Club nights": [
        Trophy("event", "Name on the Sheet", BRONZE, "Play in an event, with a game of 5 moves or more against 2 different people.", "bracket", "events"),
        Trophy("events-5", "Every Thursday", SILVER, "Play in 5 events, each with a game of 5 moves or more against 2 different people.", "bracket", "events", 5),
        Trophy("event-win", "Top of the Table", SILVER, "Win an event, with a game of 5 moves or more against 3 different people.", "podium", "event-wins"),
        Trophy("event-wins-5", "Club Champion", GOLD, "Win 5 events, each with a game of 5 moves or more against 3 different people.", "podium", "event-wins", 5),
    ],
}

LEARNING = [
    Trophy("lesson", "First Steps", BRONZE, "Finish a lesson.", "book", "lessons"),
    Trophy("lessons-5", "Quick Study", BRONZE, "Finish 5 lessons.", "book", "lessons", 5),
    Trophy("course-8x8", "Top of the Class", SILVER, "Finish 10 lessons in American checkers.", "cap", "lessons.8", 10),
    Trophy("course-10x10", "Flying Colours", BRONZE, "Finish 3 lessons in International draughts, or 3 in Nigerian.", "wings", "lessons.10", 3),
    Trophy("puzzle", "Aha!", BRONZE, "Solve a puzzle.", "jigsaw", "puzzles"),
    Trophy("puzzles-25", "Sharp Eyes", BRONZE, "Solve 25 different puzzles.", "jigsaw", "puzzles", 25),
    Trophy("puzzles-100", "Shot Spotter", SILVER, "Solve 100 different puzzles.", "jigsaw", "puzzles", 100),
    Trophy("puzzles-500", "Seen It All", GOLD, "Solve 500 different puzzles.", "jigsaw", "puzzles", 500),
    Trophy("daily-3", "With the Morning Tea", BRONZE, "Solve the daily puzzle 3 days in a row.", "calendar", "puzzle-streak", 3),
    Trophy("daily-7", "Daily Bread", SILVER, "Solve the daily puzzle 7 days in a row.", "calendar", "puzzle-streak", 7),
    Trophy("daily-30", "Like Clockwork", GOLD, "Solve the daily puzzle 30 days in a row.", "calendar", "puzzle-streak", 30),
    Trophy("mended", "Once Bitten", BRONZE, "Solve a mistake from one of your own games.", "plaster", "mistakes-mended"),
    Trophy("mended-25", "Twice Shy", SILVER, "Solve 25 mistakes from your own games.", "plaster", "mistakes-mended", 25),
]
FAMILIES["Lessons and puzzles"] = [
    *LEARNING,
    Trophy("learning-platinum", "Wise Old Owl", PLATINUM, "Earn every trophy for lessons and puzzles.", "owl", parts=tuple(trophy.code for trophy in LEARNING)),
]

SECRETS = [
    replace(trophy, secret=True) for trophy in (
        Trophy("copycat", "Looking Glass", BRONZE, "Mirror your opponent's first 5 moves.", "mirror", "copycat"),
        Trophy("deja-vu", "Haven't We Met?", BRONZE, "Draw by reaching the same position again and again.", "loop", "repetition"),
        Trophy("long-haul", "The Long Way Home", SILVER, "Win a game in which you made 75 moves or more.", "mountain", "long-haul"),
        Trophy("republic", "Who Needs Kings?", SILVER, "Win on the board without crowning a king.", "banner", "republic"),
        Trophy("regicide", "Palace Coup", SILVER, "Capture 2 kings in one move.", "toppled", "regicide"),
        Trophy("last-stand", "Sole Survivor", GOLD, "Win on the board with a single piece left.", "candle", "last-stand"),
        Trophy("home-guard", "Hold the Fort", GOLD, "Win on the board without moving a piece of your back row.", "tower", "home-guard"),
        Trophy("full-circle", "Round Trip", GOLD, "End a capture on the square where it began.", "orbit", "circle"),
    )
]

BOARD_NAMES = {
    # A first win, 10 wins, 25 wins, a long capture (and its length), the platinum.
    # A board that is named here has an emblem drawn under its key. Any other gets plain ones.
    "american": ("Front Porch", "General Store", "County Champion", ("Hopscotch", 4), "Crown of the Sixty-Four"),
    "international": ("Passport Stamped", "Frequent Flyer", "Ambassador", ("Coup de Théâtre", 5), "Crown of the Hundred"),
    "nigerian": ("First Seed", "Under the Mango Tree", "Oga of the Board", ("Harvest Time", 5), "Crown of Naija"),
    "russian": ("Park Bench", "Round the Samovar", "Master of Sport", ("Sleigh Ride", 4), "Crown of Shashki"),
    "brazilian": ("First Cafezinho", "Pride of the Praça", "Mestre das Damas", ("Samba Steps", 4), "Crown of the Southern Cross"),
    "pool": ("Who’s Got Next?", "Saturday at the Barber’s", "Top Master", ("Clean Shave", 4), "Crown of the Barbershop"),
    "italian": ("Buongiorno", "Talk of the Piazza", "Maestro", ("Passeggiata", 3), "Crown of the Damiera"),
    "spanish": ("First Tapa", "Long Sobremesa", "Toast of Valencia", ("El Camino", 3), "Crown of Castile"),
    "turkish": ("A Glass of Tea", "Coffeehouse Corner", "Usta", ("Across the Bosphorus", 5), "Crown of the Golden Horn"),
}

BOTS = {
    # By level: tier and emblem.
    1: (BRONZE, "pebble"), 2: (BRONZE, "sprout"), 3: (BRONZE, "biscuit"), 4: (SILVER, "cog"),
    5: (SILVER, "lantern"), 6: (GOLD, "anvil"), 7: (GOLD, "comet"), 8: (GOLD, "monolith"),
}
BOTS_FOR_PLATINUM = 6


def _trophies_of(board: str) -> list[Trophy]:
    name = BOARDS[board]
    plain = (f"{name} Debut", f"{name} Regular", f"{name} Champion", (f"{name} Long Jump", 4), f"The {name} Crown")
    first, ten, many, (chain, length), platinum = BOARD_NAMES.get(board, plain)
    badge = board if board in BOARD_NAMES else "cup"
    play = [
        Trophy(f"{board}-win", first, BRONZE, f"Win a game on the {name} board.", badge, f"{board}.wins"),
        Trophy(f"{board}-wins-10", ten, SILVER, f"Win 10 games on the {name} board.", badge, f"{board}.wins", 10),
        Trophy(f"{board}-wins-25", many, GOLD, f"Win 25 games on the {name} board.", badge, f"{board}.wins", 25),
        Trophy(f"{board}-chain", chain, SILVER, f"Capture {length} pieces in one move on the {name} board.", "hops", f"{board}.chain", length),
    ]
    bots = [
        Trophy(f"{board}-bot-{level}", f"{LEVELS[level].name} Beaten: {name}", tier,
               f"Beat {LEVELS[level].name}, the level {level} bot, on the {name} board.", emblem, f"{board}.bot-{level}")
        for level, (tier, emblem) in BOTS.items()
    ]
    parts = tuple(trophy.code for trophy in play + bots[:BOTS_FOR_PLATINUM])
    crown = Trophy(f"{board}-platinum", platinum, PLATINUM, f"Earn every {name} trophy, the top two bots aside.", "regalia", parts=parts)
    return [replace(trophy, board=board) for trophy in (*play, *bots, crown)]
# fmt: on


BY_BOARD = {board: _trophies_of(board) for board in BOARDS}

GROUPS = {
    **FAMILIES,
    **{f"The {BOARDS[board]} board": trophies for board, trophies in BY_BOARD.items()},
    "Secrets": SECRETS,
}

CATALOGUE = {trophy.code: trophy for group in GROUPS.values() for trophy in group}
