"""Rating a game, with openskill's Plackett-Luce model run directly on the 1500 scale."""

from openskill.models import PlackettLuce

from games.models import Game, Result
from games.people.ratings.models import Rating, RatingChange
from games.players.models import Player
from games.rules.sides import Side

START_MU, START_SIGMA = 1500.0, 250.0

MODEL = PlackettLuce(
    mu=START_MU,
    sigma=START_SIGMA,
    # As in Elo, a lead of 400 points is then odds of about ten to one.
    beta=110.0,
    # Uncertainty stops falling near 65, where an even game is worth about 12 points.
    tau=12.0,
    # The default damps what each game teaches, which suits large teams and not two players.
    gamma=lambda *_: 1.0,
)


def unrated(player: Player, board: str) -> Rating:
    return Rating(player=player, board=board, mu=START_MU, sigma=START_SIGMA)


def apply(rating: Rating, change: RatingChange) -> None:
    """Move a rating by one game, and note on the change where it stood before and after."""
    teams = [
        [MODEL.rating(rating.mu, rating.sigma)],
        [MODEL.rating(change.opponent_mu, change.opponent_sigma)],
    ]
    [after], _ = MODEL.rate(teams, scores=[change.score, 1 - change.score])
    change.before, change.after = round(rating.mu), round(after.mu)
    rating.mu, rating.sigma = after.mu, after.sigma
    rating.games += 1


def rate_game(game: Game, players: dict[Side, Player]) -> None:
    """Rate a finished game, if it is a rated one. The caller holds its players' locks."""
    if not game.rated or game.result == Result.ABORTED or len(set(players.values())) != 2:
        return
    if not game.both_have_moved:
        return  # An event scores such a game, but it says nothing of anyone's strength.
    if game.finished_at is None or RatingChange.objects.filter(game=game).exists():
        return
    board = game.rules.board
    known = {
        rating.player_id: rating
        for rating in Rating.objects.filter(player__in=players.values(), board=board)
    }
    ratings = {side: known.get(p.pk) or unrated(p, board) for side, p in players.items()}
    changes = {
        side: RatingChange(
            game=game,
            side=side,
            player=player,
            board=board,
            score=0.5 if game.winner is None else float(game.winner is side),
            opponent_mu=ratings[side.other].mu,
            opponent_sigma=ratings[side.other].sigma,
            played_at=game.finished_at,
        )
        for side, player in players.items()
        if player.kind != Player.Kind.FORMER
    }
    for side, change in changes.items():
        apply(ratings[side], change)
        ratings[side].save()
    RatingChange.objects.bulk_create(changes.values())
