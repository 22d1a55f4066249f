"""Finds a Chromium for the browser tests. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from playwright.sync_api import Error, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    # Each new context would load the hidden pages of an address bar, which triples its cost.
    # This flag replaces Playwright's own of the same name, so the second line repeats from that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "HttpsUpgrades,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding",
    # A page lives for seconds, too few to repay optimising its scripts.
    "--js-flags=--no-opt --no-maglev --single-threaded-gc --min-semi-space-size=16",
]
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


def find_light():
    """A Chromium with no windows or notifications, which takes a quarter less time, or None."""
    return None if os.environ.get("CROWNHEAD_CHROMIUM") else shutil.which("chromium-headless-shell")


def works():
    """Whether a Chromium starts. Playwright's own may lack the system's libraries."""
    with sync_playwright() as playwright, suppress(Error):
        if program := find(playwright):
            playwright.chromium.launch(executable_path=program, args=QUIET).close()
            return True
    return False


def download():
    command = [sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"]
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command, timeout=180)


def install_package():
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    manager = next(filter(shutil.which, PACKAGE_MANAGERS), None)
    if manager and all(map(shutil.which, sudo)):
        for step in PACKAGE_MANAGERS[manager]:
            subprocess.run([*sudo, manager, *step.split()])


def main():
    if works():
        return
    if chosen := os.environ.get("CROWNHEAD_CHROMIUM"):
        sys.exit(f"CROWNHEAD_CHROMIUM is {chosen!r}, which does not start as a Chromium.")
    for install in (download, install_package):
        install()
        if works():
            return
    sys.exit(ADVICE)


if __name__ == "__main__":
    main()
