from datetime import timedelta

from games.analysis.models import Search
from games.analysis.searching import prune, search_next
from games.due import Chore, Queue
from games.slices import lower_priority

JOBS = [
    Queue("analysis", "analysis", Search, "due_at", search_next, prepare=lower_priority),
    Chore("old-analysis", "analysis", timedelta(seconds=30), prune),
]
