from datetime import timedelta

from games.due import Chore, Queue
from games.imports.keeping import delete_next, prune_uploads
from games.imports.models import Import
from games.imports.reading import read_next
from games.reviews.lane import lower_priority

JOBS = [
    Queue("imports", "reviews", Import, "due_at", read_next, prepare=lower_priority),
    Queue("old-imports", "reviews", Import, "expires_at", delete_next),
    Chore("old-uploads", "reviews", timedelta(hours=1), prune_uploads),
]
