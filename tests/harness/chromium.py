"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
ADVICE = (
    "The browser tests need Chromium. Install it (Debian: apt-get install chromium), "
    "or set CROWNHEAD_CHROMIUM to the path of a Chrome or Chromium program."
)
PACKAGE_MANAGERS = {
    "apt-get": ["update", "install -y --no-install-recommends chromium"],
    "dnf": ["install -y chromium"],
    "pacman": ["-S --noconfirm chromium"],
    "zypper": ["--non-interactive install chromium"],
    "apk": ["add chromium"],
}


def find(playwright):
    if chosen := os.environ.get("CROWNHEAD_CHROMIUM"):
        return shutil.which(chosen)
    downloaded = playwright.chromium.executable_path
    on_path = next(filter(None, map(shutil.which, NAMES)), None)
    return on_path or (downloaded if Path(downloaded).exists() else None)


def is_present():
    with sync_playwright() as playwright:
        return bool(find(playwright))


def download():
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    try:
        return subprocess.run(command, timeout=240).returncode == 0
    except subprocess.TimeoutExpired:
        return False


def install_package():
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    if manager and all(map(shutil.which, sudo)):
        for step in PACKAGE_MANAGERS[manager]:
            subprocess.run([*sudo, manager, *step.split()])


def main():
    if is_present():
        return
    if chosen := os.environ.get("CROWNHEAD_CHROMIUM"):
        sys.exit(f"CROWNHEAD_CHROMIUM is {chosen!r}, which is not a program.")
    if not download():
        install_package()
    if not is_present():
        sys.exit(ADVICE)


if __name__ == "__main__":
    main()
