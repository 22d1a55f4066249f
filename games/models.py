"""Games, their seats and their moves. Only `games.play` writes to a game that is being played."""

from django.conf import settings
from django.contrib.postgres.fields import ArrayField
from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.players.ids import LENGTH, new_public_id
from games.players.models import Player
from games.rules import ballots
from games.rules.clocks import LAG_QUOTA_MAX, TimeControl, parse_clock
from games.rules.fen import parse_fen
from games.rules.movement import Jumps
from games.rules.position import Position, starting_position
from games.rules.resume import resume
from games.rules.rulesets import RuleSet, rule_set
from games.rules.sides import Side
from games.rules.state import State

SIDE_CHOICES = [(side.value, side.value) for side in Side]


class Status(models.TextChoices):
    WAITING = "waiting"
    PLAYING = "playing"
    OVER = "over"


class Result(models.TextChoices):
    FIRST = "first", "The first side won"
    SECOND = "second", "The second side won"
    DRAW = "draw"
    ABORTED = "aborted"


class Reason(models.TextChoices):
    """Why a game ended. The first seven are the values of `games.rules.draws.Ending`."""

    NO_PIECES = "no-pieces"
    BLOCKED = "blocked"
    REPETITION = "repetition"
    MOVE_LIMIT = "move-limit"
    LONE_KING = "lone-king"
    FEW_PIECES = "few-pieces"
    ONE_EACH = "one-each"
    RESIGNATION = "resignation"
    TIME = "time"
    AGREEMENT = "agreement"
    LEFT = "left", "A player left"
    NO_FIRST_MOVE = "no-first-move"
    EXPIRED = "expired"
    MODERATOR = "moderator"
    CALLED_OFF = "called-off", "A player resigned before both had moved"
    REMOVED = "removed", "A moderator removed a player"
    ORGANISER = "organiser", "An event's organiser decided or stopped it"
    DECLINED = "declined", "The challenge was declined"
    WITHDRAWN = "withdrawn", "The challenge was withdrawn"
    SET_ASIDE = "set-aside", "A bot's game, left for a person"


class ClaimWait(models.TextChoices):
    """Which setting says how long a player may be gone before their opponent can end the game."""

    FRIEND = "friend"
    STRANGER = "stranger"
    EVENT = "event"

    @property
    def seconds(self) -> float:
        return getattr(settings, f"CLAIM_WAIT_{self.name}")

    @property
    def whole_seconds(self) -> int:
        return max(1, round(self.seconds))


class Game(models.Model):
    public_id = models.CharField(max_length=LENGTH, unique=True, default=new_public_id)

    # The terms, which never change.
    variant = models.CharField(max_length=32)
    free_capture = models.BooleanField(default=False)
    jumps = models.CharField(
        max_length=8,
        choices=[(each.value, each.title()) for each in Jumps],
        default=Jumps.FORCED.value,
        db_default=Jumps.FORCED.value,
    )
    start_fen = models.TextField(blank=True, help_text="Empty for the usual start.")
    ballot_number = models.PositiveSmallIntegerField(
        default=0, db_default=0, help_text="Of the opening that was drawn for it; 0 for none."
    )
    clock = models.CharField(max_length=16, default="none")
    rated = models.BooleanField(default=False)
    strangers = models.BooleanField(default=False, help_text="Paired by quick match.")
    first_move_seconds = models.PositiveIntegerField(
        default=0, db_default=0, help_text="For each side's first move; 0 for no limit."
    )
    claim_wait = models.CharField(
        max_length=8, choices=ClaimWait, default=ClaimWait.FRIEND, db_default=ClaimWait.FRIEND
    )
    phrases_only = models.BooleanField(
        default=False, db_default=False, help_text="Chat is by set phrases."
    )
    listed = models.BooleanField(default=False, db_default=False, help_text="On the watch page.")
    binding = models.BooleanField(
        default=False,
        db_default=False,
        help_text="An event's: forfeited rather than called off, with no takeback or rematch.",
    )
    one_device = models.BooleanField(default=False)
    imported = models.BooleanField(default=False, help_text="Read from PDN; it has no seats.")
    rematch_of = models.OneToOneField(
        "self", null=True, blank=True, on_delete=models.SET_NULL, related_name="rematch"
    )
    created_at = models.DateTimeField(default=timezone.now)

    status = models.CharField(max_length=8, choices=Status, default=Status.WAITING)
    result = models.CharField(max_length=8, choices=Result, blank=True)
    reason = models.CharField(max_length=16, choices=Reason, blank=True)
    bot_side = models.CharField(max_length=6, choices=SIDE_CHOICES, blank=True)
    has_program = models.BooleanField(
        default=False, db_default=False, help_text="A bot account plays, or did until its deletion."
    )
    help_used = models.BooleanField(default=False, help_text="A hint or a takeback.")
    under_way = models.BooleanField(
        default=False, db_default=False, help_text="Both had moved before some takeback."
    )
    stand_in_moved = models.BooleanField(
        default=False, db_default=False, help_text="For the bot, in place of the engine."
    )
    draw_offer = models.CharField(max_length=6, choices=SIDE_CHOICES, blank=True)
    takeback_offer = models.CharField(max_length=6, choices=SIDE_CHOICES, blank=True)
    started_at = models.DateTimeField(null=True, blank=True)
    finished_at = models.DateTimeField(null=True, blank=True)
    settled_at = models.DateTimeField(null=True, blank=True)
    version = models.PositiveIntegerField(default=0, help_text="Rises with every change.")

    # What the moves add up to, so that playing the next one reads this row alone.
    fen = models.TextField()
    paths = models.TextField(blank=True, help_text="The moves' full paths, between spaces.")
    ply = models.PositiveIntegerField(default=0)
    turn = models.PositiveIntegerField(default=0, help_text="Rises with every move and takeback.")
    quiet_plies = models.PositiveIntegerField(default=0)
    limit_plies = ArrayField(models.PositiveSmallIntegerField(), default=list, blank=True)

    # The clocks, as they stood at `turn_started_at`.
    first_ms = models.IntegerField(default=0)
    second_ms = models.IntegerField(default=0)
    first_lag_quota_ms = models.IntegerField(default=LAG_QUOTA_MAX)
    second_lag_quota_ms = models.IntegerField(default=LAG_QUOTA_MAX)
    turn_started_at = models.DateTimeField(default=timezone.now)
    downtime_ms = models.BigIntegerField(
        default=0, help_text="How much of the heartbeat's downtime this game has accounted for."
    )

    deadline_at = models.DateTimeField(null=True, blank=True)
    bot_due_at = models.DateTimeField(null=True, blank=True)
    settle_due_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            # Each is read by the worker's queue on that column.
            models.Index(fields=[due], condition=Q(**{f"{due}__isnull": False}), name=f"game_{due}")
            for due in ("deadline_at", "bot_due_at", "settle_due_at")
        ] + [
            # Read by the watch page, which must not walk through every game over days.
            models.Index(
                fields=["turn_started_at"],
                condition=Q(listed=True, deadline_at__isnull=False),
                name="game_listed",
            ),
            # Read by the count of each day's games.
            models.Index(fields=["started_at"], name="game_started_at"),
        ]

    def __str__(self) -> str:
        return f"Game {self.public_id}"

    def get_absolute_url(self) -> str:
        return f"/g/{self.public_id}/"

    @property
    def rules(self) -> RuleSet:
        return rule_set(self.variant, self.free_capture, self.jumps)

    @property
    def time_control(self) -> TimeControl:
        return parse_clock(self.clock)

    @property
    def is_slow(self) -> bool:
        """A game over days."""
        return self.time_control.days > 0

    @property
    def can_wait_days(self) -> bool:
        """A player may well go away between moves, and have to be called back."""
        hurried = self.time_control.timed or self.binding or self.claim_wait != ClaimWait.FRIEND
        return self.is_slow or not (hurried or self.one_device or self.bot_side)

    @property
    def claim_seconds(self) -> float | None:
        """How long a player may be gone before their opponent can end the game; None for ever."""
        if self.is_slow:
            return None
        if self.claim_wait == ClaimWait.FRIEND and not self.time_control.timed:
            return settings.CLAIM_WAIT_NO_CLOCK
        return ClaimWait(self.claim_wait).seconds

    @property
    def start(self) -> Position:
        if self.start_fen:
            return parse_fen(self.rules, self.start_fen)
        return starting_position(self.rules)

    @property
    def path_list(self) -> list[str]:
        return self.paths.split()

    @property
    def turn_token(self) -> str:
        return f"{self.public_id}-{self.turn}"

    @property
    def is_over(self) -> bool:
        return self.status == Status.OVER

    @property
    def ballot(self) -> ballots.Ballot | None:
        return ballots.DECK.get(self.ballot_number)

    @property
    def own_plies(self) -> int:
        """Those that the players chose, and so not a ballot's."""
        return self.ply - ballots.PLIES if self.ballot_number else self.ply

    @property
    def both_have_moved(self) -> bool:
        """No takeback undoes this."""
        return self.own_plies >= 2 or self.under_way

    @property
    def can_be_called_off(self) -> bool:
        """Whoever leaves now loses nothing."""
        return not (self.both_have_moved or self.binding)

    @property
    def clock_running(self) -> bool:
        """Clocks start once each side has moved; in a game over days, at once."""
        if self.status != Status.PLAYING:
            return False
        return self.time_control.timed if self.both_have_moved else self.is_slow

    @property
    def winner(self) -> Side | None:
        return Side(self.result) if self.result in (Result.FIRST, Result.SECOND) else None

    @property
    def could_have_optional_jumps(self) -> bool:
        """Whether its jumps are forced by its host's choice."""
        return self.jumps == Jumps.FORCED and not (self.strangers or self.binding or self.rated)

    def current_state(self) -> State:
        rules = self.rules
        position = parse_fen(rules, self.fen)
        return resume(rules, position, self.path_list, self.quiet_plies, self.limit_plies)


class Seat(models.Model):
    # The unique constraint and the index below serve as these two keys' indexes.
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="seats", db_index=False)
    player = models.ForeignKey(
        Player, on_delete=models.PROTECT, related_name="seats", db_index=False
    )
    side = models.CharField(max_length=6, choices=SIDE_CHOICES)
    offers_made = models.PositiveIntegerField(default=0, help_text="Of draws and takebacks.")
    draw_offered_turn = models.PositiveIntegerField(null=True, blank=True)
    takeback_offered_turn = models.PositiveIntegerField(null=True, blank=True)
    excused_turn = models.PositiveIntegerField(null=True, blank=True)
    excused_ms = models.IntegerField(
        default=0, db_default=0, help_text="Of that turn, while the site had cut the player off."
    )
    current = models.BooleanField(
        default=True, db_default=True, help_text="Cleared when the game is settled."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "side"], name="one_seat_a_side")]
        indexes = [
            # Read by a player's history, newest first.
            models.Index(fields=["player", "-game"], name="seat_history"),
            # Read by every page's header, which must walk through neither a player's history nor
            # everyone's games in play.
            models.Index(fields=["player"], condition=Q(current=True), name="seat_current"),
        ]

    def __str__(self) -> str:
        return f"{self.side} seat"


class Move(models.Model):
    game = models.ForeignKey(Game, on_delete=models.CASCADE, related_name="moves", db_index=False)
    ply = models.PositiveIntegerField(help_text="1 for a game's first move.")
    side = models.CharField(max_length=6, choices=SIDE_CHOICES)
    path = models.TextField()
    turn = models.PositiveIntegerField(help_text="The game's turn that it answered.")
    time_left_ms = models.IntegerField(
        null=True, blank=True, help_text="On the mover's clock, before any increment."
    )
    played_at = models.DateTimeField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["game", "ply"], name="one_move_a_ply")]

    def __str__(self) -> str:
        return self.path


class Stall(models.Model):
    """A game whose clock is stopped because its row is held; see `games.play.stalls`."""

    # Checking a constraint would wait for that very row.
    game = models.ForeignKey(
        Game, on_delete=models.CASCADE, related_name="+", db_constraint=False, db_index=False
    )
    turn_started_at = models.DateTimeField(help_text="It holds until the game's own changes.")
    spent_ms = models.BigIntegerField(help_text="How long the turn had lasted.")
    due_at = models.DateTimeField(help_text="When to try for the game's lock again.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["game", "turn_started_at"], name="one_stall_a_turn")
        ]

    def __str__(self) -> str:
        return f"Stall of game {self.game_id}"


class Heartbeat(models.Model):
    """One row, which the web processes keep fresh; see `games.play.outages`."""

    beat_at = models.DateTimeField()
    back_at = models.DateTimeField(help_text="When the last outage ended.")
    downtime_ms = models.BigIntegerField(default=0, help_text="The sum of all outages.")

    def __str__(self) -> str:
        return f"Heartbeat at {self.beat_at}"
