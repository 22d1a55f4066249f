from config.settings import *  # noqa: F403

VERSION_POLL = False
