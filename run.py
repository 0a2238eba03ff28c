"""Sets up .venv if need be, then runs audit, its tests or its checks in it. Needs only Python 3.11 or later.

python run.py demo      any audit command
python run.py test      the tests; further arguments go to pytest
python run.py check     ruff, mypy and import-linter
"""

import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
ENVIRONMENT = ROOT / ".venv"
PROGRAMS = ENVIRONMENT / ("Scripts" if os.name == "nt" else "bin")
CHECKS = (["ruff", "check"], ["ruff", "format", "--check"], ["mypy"], ["lint-imports", "--no-cache"])


def install(extra: str) -> None:
    """Again only when pyproject.toml changes, or the checkout moves."""
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()
    stamp = ENVIRONMENT / f"installed{extra}"
    if stamp.exists() and stamp.read_text() == wanted:
        return
    print("Setting up .venv ...", file=sys.stderr)
    if not (PROGRAMS / "pip").exists():
        venv.create(ENVIRONMENT, with_pip=True)
    pip = [PROGRAMS / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extra}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The installation failed: see pip's messages above.")
    stamp.write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this script is what tells an older Python so)
        sys.exit("audit needs Python 3.11 or later.")
    if arguments[:1] == ["test"]:
        install("[test]")
        return subprocess.call([PROGRAMS / "python", "-m", "pytest", *arguments[1:]], cwd=ROOT)
    if arguments == ["check"]:
        install("[test,lint]")
        return max([subprocess.call([PROGRAMS / program, *rest], cwd=ROOT) for program, *rest in CHECKS])
    install("")
    return subprocess.call([PROGRAMS / "python", "-m", "audit", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
