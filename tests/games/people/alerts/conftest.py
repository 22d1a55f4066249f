import pytest

from games.people.alerts import push
from tests.harness.push import PUSH_KEY, PushService
from tests.people import ann, bob  # noqa: F401


@pytest.fixture(scope="package")
def _service(tmp_path_factory):
    with (
        PushService(tmp_path_factory.mktemp("push")) as service,
        pytest.MonkeyPatch.context() as patch,
    ):
        for name in ("SSL_CERT_FILE", "no_proxy"):
            patch.setenv(name, service.env[name])
        push._client.cache_clear()
        yield service


@pytest.fixture
def service(_service, settings):
    """The mock push service, which is the only one that this process then knows."""
    settings.PUSH_KEY, settings.PUSH_SERVICES = PUSH_KEY, [_service.host]
    return _service
