"""Settings: what the site is made of (`application`), and where it runs (`deployment`)."""

from config.settings.accounts import *  # noqa: F403
from config.settings.application import *  # noqa: F403
from config.settings.deployment import *  # noqa: F403
