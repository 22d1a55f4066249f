"""Sessions, logins and their throttle."""

AUTH_USER_MODEL = "players.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AXES_VERBOSE = False

# The session cookie is a guest's whole identity. Browsers keep a cookie for 400 days at most.
SESSION_COOKIE_AGE = 400 * 24 * 60 * 60
