from games.alerts.delivery import deliver_due
from games.alerts.models import Alert
from games.due import Queue

# A lane of its own, since it waits for other people's servers.
JOBS = [Queue("alerts", "alerts", Alert, "due_at", deliver_due)]
