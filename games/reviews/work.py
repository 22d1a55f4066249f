from games.due import Queue
from games.reviews.lane import lower_priority
from games.reviews.models import Review
from games.reviews.reviewing import review_next

JOBS = [Queue("reviews", "reviews", Review, "due_at", review_next, prepare=lower_priority)]
