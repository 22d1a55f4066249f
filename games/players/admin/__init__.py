"""The admin of logins, and what the admins of the apps above are made from."""

from games.players.admin.lists import CheckedAdmin
from games.players.admin.logins import LoginAdmin

__all__ = ["CheckedAdmin", "LoginAdmin"]
