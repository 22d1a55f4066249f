"""Everything behind `serve`: the launcher, the web server, the worker, backups and health."""
