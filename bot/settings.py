"""What a host can set for the health check and the daily backups. docs/hosting.md is the manual."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from bot.engine.errors import Refusal
from bot.engine.prose import quoted

HEALTH_HOST = "127.0.0.1"
HEALTH_PORT = 8080
BACKUPS_KEPT = 7


class HealthAddress(NamedTuple):
    host: str
    port: int
    asked_for: bool
    """Whether the host chose it. If not, the bot would rather run without it than not run."""


class Settings(NamedTuple):
    health: HealthAddress | None = None
    backups_kept: int = 0
    backup_folder: Path | None = None
    """None for the usual place, beside the SQLite file."""


def read_settings(environment: Mapping[str, str]) -> Settings:
    folder = environment.get("BACKUP_DIR", "").strip()
    kept = _number(environment, "BACKUP_KEEP", BACKUPS_KEPT, 1000)
    return Settings(health_address(environment), kept, Path(folder).expanduser().absolute() if folder else None)


def health_address(environment: Mapping[str, str]) -> HealthAddress | None:
    host, port = environment.get("HEALTH_HOST", "").strip(), _number(environment, "HEALTH_PORT", HEALTH_PORT, 65535)
    asked_for = bool(host or environment.get("HEALTH_PORT", "").strip())
    return HealthAddress(host.strip("[]") or HEALTH_HOST, port, asked_for) if port else None


def _number(environment: Mapping[str, str], name: str, default: int, most: int) -> int:
    """0 for off."""
    text = environment.get(name, "").strip()
    if text.lower() == "off":
        return 0
    if text and not (text.isascii() and text.isdigit() and len(text) < 10 and int(text) <= most):
        raise Refusal(f"{name} is {quoted(text)}. It must be a whole number from 1 to {most}, or off.")
    return int(text or default)
