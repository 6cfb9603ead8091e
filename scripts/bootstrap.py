"""Sets up .venv from the pinned versions, then runs a module in it.

    python scripts/bootstrap.py play|check|test|bench|bundle [ARGUMENT...]

It is written for any Python 3, so that one that is too old gets a sentence and no syntax error.
"""

import hashlib
import os
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PINS = "scripts/pins.txt"
SECONDS_A_DOT = 0.5
# PettingZoo stops at Python 3.14.
EVERYTHING = "web,bundle,dev,rl" if sys.version_info < (3, 15) else "web,bundle,dev"
# Each starts with the one before, so a larger set-up serves a smaller task.
EXTRAS = {
    "play": "web",
    "bundle": "web,bundle",
    "check": EVERYTHING,
    "test": EVERYTHING,
    "bench": EVERYTHING,
}
MODULES = {
    "play": ["pan_lan"],
    "check": ["scripts.static_checks"],
    "test": ["pytest", "-n", "4", "--dist", "worksteal"],
    "bench": ["scripts.benchmark"],
    "bundle": ["scripts.bundling"],
}


def set_up(extras):
    """Install once. A stamp of what was asked for makes every later start work offline."""
    asked = (ROOT / PINS).read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    stamp = VENV / ("ready-" + hashlib.sha256(asked).hexdigest()[:16])
    if stamp.exists() and PYTHON.exists() and stamp.read_text().startswith(extras):
        return
    _ = translator()
    say(_("Setting up pan-lan. This needs the internet, once.") + "\n")
    with step("1/3 " + _("Preparing Python")) as succeeds:
        pip = make_environment(succeeds)
        if not pip:
            sys.exit(
                _("Python cannot make a virtual environment. On Debian, install python3-venv.")
            )
    with step("2/3 " + _("Downloading what the game needs")) as succeeds:
        if not install(succeeds, pip, ".[" + extras + "]"):
            sys.exit(_("The set-up failed. Check the internet connection, then run this again."))
    with step("3/3 " + _("Nearly there")) as succeeds:
        # An installer compiles the libraries, but not a project that stays in its checkout.
        succeeds(PYTHON, "-m", "compileall", "-q", "pan_lan")
    stamp.write_text(extras)


def make_environment(succeeds):
    """Returns the command of a pip that installs into it, or None."""
    is_usable = PYTHON.exists() and succeeds(PYTHON, "-c", "")
    if not (is_usable or succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", VENV)):
        return None
    # Giving the environment a pip of its own takes seconds, so this Python's is borrowed.
    if has_a_pip_to_lend():
        return [sys.executable, "-m", "pip", "--python", PYTHON]
    return [PYTHON, "-m", "pip"] if succeeds(PYTHON, "-m", "ensurepip") else None


def has_a_pip_to_lend():
    """pip has had `--python` since 22.3."""
    from importlib.metadata import distributions

    return any(int(pip.version.split(".")[0]) >= 23 for pip in distributions(name="pip"))


def install(succeeds, pip, project):
    """uv is several times faster. pip is the fallback, since only it reads a mirror in pip.conf."""
    pip_install = [*pip, "install", "--quiet", "--disable-pip-version-check", "-c", PINS]
    # Hard links from uv's cache fail across disks, and in a folder that OneDrive keeps.
    uv_install = [PYTHON, "-m", "uv", "pip", "install", "--quiet", "--link-mode", "copy"]
    uv_install += ["--compile-bytecode", "--python", PYTHON, "-c", PINS]
    if succeeds(*pip_install, "--only-binary", ":all:", "uv") and succeeds(
        *uv_install, "-e", project
    ):
        return True
    return succeeds(*pip_install, "-e", project)


@contextmanager
def step(title):
    """One line of progress. It gives a function that runs a command and adds dots meanwhile.

    What the commands print is shown only if the step ends the program.
    """
    with tempfile.TemporaryFile() as log:

        def succeeds(*command):
            words = [str(word) for word in command]
            try:
                process = subprocess.Popen(words, cwd=ROOT, stdout=log, stderr=log)
            except OSError:
                return False
            while True:
                try:
                    return process.wait(SECONDS_A_DOT) == 0
                except subprocess.TimeoutExpired:
                    say(".")

        say(title + " ")
        try:
            yield succeeds
        except SystemExit:
            log.seek(0)
            say("\n" + log.read().decode(errors="replace"))
            raise
        say("\n")


def say(text):
    print(text, end="", file=sys.stderr, flush=True)


def translator():
    """With the game's own catalogue. Nothing else of the game can be imported yet."""
    import gettext
    import locale

    settings = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    wanted = next(filter(None, settings), None) or locale.getlocale()[0] or "en"
    catalogues = ROOT / "pan_lan" / "presentation" / "locales"
    return gettext.translation("pan-lan", catalogues, [wanted[:2].lower()], fallback=True).gettext


def main(task, *arguments):
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("pan-lan needs Python 3.11 or later. Get it from python.org.")
    try:
        set_up(EXTRAS[task])
    except KeyboardInterrupt:
        say("\n")
        sys.exit(130)
    if task == "play":
        os.environ["PAN_LAN_LAUNCHER"] = r"scripts\play.cmd" if os.name == "nt" else "scripts/play"
    else:
        os.chdir(ROOT)
    if task == "test":
        # Each worker would compile every test again, and each command every file that has changed.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    command = [str(PYTHON), "-m", *MODULES[task], *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches the child too, which needs a moment to say goodbye.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main(*sys.argv[1:])
