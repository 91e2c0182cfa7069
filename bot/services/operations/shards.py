"""Which of Discord's shards a process serves."""

import re
from datetime import UTC, datetime, timedelta
from typing import NamedTuple, Self

from bot.engine.errors import Refusal
from bot.engine.prose import quoted

MOST = 1024
ID_STEP = 1 << 22
"""Discord shards by the time in a server's id, which is the id divided by this."""
_FIRST_ID_AT = datetime(2015, 1, 1, tzinfo=UTC)
_SPAN = re.compile(r"([0-9]{1,9})(?:-([0-9]{1,9}))?")


def first_id_at(time: datetime) -> int:
    """Whatever Discord made before then has a lower id."""
    return (time - _FIRST_ID_AT) // timedelta(milliseconds=1) * ID_STEP


class Shards(NamedTuple):
    total: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def read(cls, count: str, ids: str) -> Self:
        """From SHARD_COUNT and SHARD_IDS. Without ids, a process serves every shard."""
        count, ids = count.strip(), ids.strip()
        if ids and not count:
            raise Refusal("SHARD_IDS needs SHARD_COUNT, the number of shards in all processes together.")
        if count and not (re.fullmatch("[0-9]{1,9}", count) and 1 <= int(count) <= MOST):
            raise Refusal(f"SHARD_COUNT must be a whole number from 1 to {MOST}, not {quoted(count)}.")
        total, chosen = int(count or 1), set[int]()
        for word in re.split(r"\s*,\s*|\s+", ids or f"0-{total - 1}"):
            if not (span := _SPAN.fullmatch(word)) or int(span[1]) > int(span[2] or span[1]):
                raise Refusal(f"SHARD_IDS must be numbers or ranges, like 0,1 or 4-7, not {quoted(ids)}.")
            first, last = int(span[1]), int(span[2] or span[1])
            if last >= total:
                raise Refusal(f"SHARD_IDS has {last}, but with SHARD_COUNT={total} shards run from 0 to {total - 1}.")
            chosen.update(range(first, last + 1))
        return cls(total, tuple(sorted(chosen)))

    @property
    def are_all(self) -> bool:
        return len(self.ids) == self.total

    def own(self, server: int | None) -> bool:
        """Whatever has no server belongs to shard 0, as DMs do."""
        return (server or 0) // ID_STEP % self.total in self.ids

    def __str__(self) -> str:
        return f"shard{'s' * (len(self.ids) > 1)} {','.join(map(str, self.ids))} of {self.total}"


UNSHARDED = Shards()
