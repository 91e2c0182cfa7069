"""What a host can set for the health check and the daily backups. docs/hosting/setup.md is the manual."""

from collections.abc import Mapping
from pathlib import Path
from typing import Annotated

import msgspec

from bot.engine.errors import Refusal
from bot.engine.prose import quoted

HEALTH_PORT = 8080
_MOST = {"HEALTH_PORT": 65535, "BACKUP_KEEP": 1000}


class Settings(msgspec.Struct, rename="upper", frozen=True):
    """A number that is 0 turns its job off."""

    health_host: str = ""
    health_port: Annotated[int, msgspec.Meta(ge=0, le=_MOST["HEALTH_PORT"])] | None = None
    backup_keep: Annotated[int, msgspec.Meta(ge=0, le=_MOST["BACKUP_KEEP"])] = 7
    backup_dir: str = ""

    @property
    def health_address(self) -> tuple[str, int] | None:
        return (
            None
            if self.health_port == 0
            else (self.health_host.strip("[]") or "127.0.0.1", self.health_port or HEALTH_PORT)
        )

    @property
    def backup_folder(self) -> Path | None:
        """None for the usual place, beside the SQLite file."""
        return Path(self.backup_dir).expanduser().absolute() if self.backup_dir else None


def read_settings(environment: Mapping[str, str]) -> Settings:
    given = {name: text.strip() for name, text in environment.items() if text.strip()}
    off = {name: 0 for name in _MOST if given.get(name, "").lower() == "off"}
    try:
        return msgspec.convert(given | off, Settings, strict=False)
    except msgspec.ValidationError as error:
        name = next(name for name in _MOST if name in str(error))
        raise Refusal(
            f"{name} is {quoted(given[name])}. It must be a whole number from 1 to {_MOST[name]}, or off."
        ) from None
