from games.lib.due import Queue
from games.lib.slices import lower_priority
from games.records.reviews.models import Review
from games.records.reviews.queue import review_next

JOBS = [Queue("reviews", "reviews", Review, "due_at", review_next, prepare=lower_priority)]
