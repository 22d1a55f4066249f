#!/usr/bin/env python
"""The `crownhead` command, for those who expect Django's name for it."""

from config.cli import main

if __name__ == "__main__":
    main()
