from datetime import timedelta

from games.learn.analysis.lane import prune, search_next
from games.learn.analysis.models import Search
from games.lib.due import Chore, Queue
from games.lib.slices import lower_priority

JOBS = [
    Queue("analysis", "analysis", Search, "due_at", search_next, prepare=lower_priority),
    Chore("old-analysis", "analysis", timedelta(seconds=30), prune),
]
