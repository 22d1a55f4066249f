from datetime import timedelta

from django.db.models import F

from games.people.alerts import delivery, kinds, outbox
from games.people.alerts.models import Alert
from tests.cast import client_of


def alert(player_id, title, body="", **options):
    outbox.send(player_id, kinds.WORDED, None, title=title, body=body, **options)


def subscribed(service, player=None, client=None):
    """A new browser that takes alerts. Its `client` holds its cookie."""
    device = service.new_device()
    device.client = client or client_of(player)
    assert device.client.post("/alerts/on/", device.fields).status_code == 204
    return device


def time_passes(**duration):
    Alert.objects.update(due_at=F("due_at") - timedelta(**duration))


def deliver(**after):
    """Run the lane for the few seconds that an alert takes when no page answers."""
    time_passes(**after)
    for _ in range(delivery.CHECKS + 1):
        delivery.deliver_due()
        time_passes(seconds=1)
