"""Sessions, logins and their throttle."""

from datetime import timedelta

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
    "games.people.accounts.recovery.RecoveryCodeBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "/account/login/"

# By the pair, so that neither a classmate's typos nor a stranger elsewhere locks anyone out.
# CROWNHEAD_RATE_LIMITS does not lift this: no load test needs to guess passwords.
AXES_LOCKOUT_PARAMETERS = [["ip_address", "username"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_CLIENT_IP_CALLABLE = "games.people.accounts.throttle.counted_address"
AXES_USERNAME_CALLABLE = "games.people.accounts.throttle.counted_username"
AXES_LOCKOUT_CALLABLE = "games.people.accounts.throttle.lockout_response"
# Axes stores the form of a failed attempt, with these fields and "password" masked.
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "new_password", "recovery_code"]
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False

# The session cookie is a guest's whole identity. Browsers keep a cookie for 400 days at most.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
# Under Django's own name, any other Django site on this host would overwrite it.
SESSION_COOKIE_NAME = "crownhead_session"
