from games.lib.due import Queue
from games.people.alerts.delivery import deliver_due
from games.people.alerts.models import Alert

# A lane of its own, since it waits for other people's servers.
JOBS = [Queue("alerts", "alerts", Alert, "due_at", deliver_due)]
