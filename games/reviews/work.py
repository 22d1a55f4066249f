from games.due import Queue
from games.reviews.models import Review
from games.reviews.reviewing import review_next
from games.slices import lower_priority

JOBS = [Queue("reviews", "reviews", Review, "due_at", review_next, prepare=lower_priority)]
