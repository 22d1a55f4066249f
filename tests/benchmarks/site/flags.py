"""How late a flag falls while the bots' lane is as busy as it can be."""

import asyncio
import random
import time

from games import play
from games.bots.roster import bot_player
from games.engine.levels import LEVELS
from games.models import Game, Move, Reason
from tests.benchmarks.site import load
from tests.cast import guest, new_game, play_moves
from tests.harness.site import Site

BOT_GAMES, FLAGS, TARGET_SECONDS = 50, 100, 0.5


def lateness():
    chance = random.Random(1)
    with Site(durable=True) as site:
        asyncio.run(load.until_quiet(site.workers))
        with site.orm():
            ann, bob, strongest = guest("Ann"), guest("Bob"), bot_player(max(LEVELS))
            deadlines, began = {}, time.monotonic()
            timed = Game.objects.filter(clock="10/move")
            while len(deadlines) < FLAGS or timed.filter(status="playing").exists():
                assert time.monotonic() - began < load.PATIENCE
                _answer_the_bots(ann, strongest, chance)
                if len(deadlines) < FLAGS:
                    game = play_moves(new_game(ann, bob, clock="10/move"), "11-15 24-20")
                    deadlines[game.pk] = game.deadline_at
                time.sleep(chance.uniform(0, 0.4))
            flagged = timed.filter(reason=Reason.TIME)
            late = [(game.finished_at - deadlines[game.pk]).total_seconds() for game in flagged]
            bot_moves = Move.objects.filter(game__bot_side="second", side="second").count()
            seconds = time.monotonic() - began
    assert len(late) == FLAGS
    print(f"In {BOT_GAMES} games the top bot made {bot_moves / seconds:.1f} moves a second.")
    print(f"{FLAGS} flags late: p50 {load.percentile(late, 50):.3f} s, most {max(late):.3f} s")
    print(f"Target, under {TARGET_SECONDS} s: {'met' if max(late) < TARGET_SECONDS else 'MISSED'}")


def _answer_the_bots(ann, bot, chance):
    running = list(Game.objects.filter(bot_side="second", status="playing"))
    running += [new_game(ann, bot) for _ in range(BOT_GAMES - len(running))]
    for game in running:
        if game.ply % 2 == 0:
            path = str(chance.choice(game.current_state().legal))
            play.move(game.pk, ann.pk, game.turn_token, path)
