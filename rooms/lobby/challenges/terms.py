from games.models import Game


def terms_of(game: Game) -> str:
    facts = [game.rules.name, game.time_control.label, "Rated" if game.rated else "Unrated"]
    extras = {
        "Ballot": game.ballot,
        "Set position": game.start_fen,
        "Any capture": game.free_capture,
    }
    return " · ".join(facts + [name for name, holds in extras.items() if holds])
