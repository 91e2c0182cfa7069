"""The least of Discord's JSON that discord.py accepts."""

import re

from cogs.server.permissions import LEAST


def user_of(number):
    return {"id": str(number), "username": f"user{number}", "discriminator": "0", "avatar": None}


BOT = {**user_of(42), "bot": True}
APPLICATION = {
    **{"id": BOT["id"], "name": "warroom", "description": "", "icon": None, "owner": BOT, "verify_key": ""},
    **{"bot_public": True, "bot_require_code_grant": False},
}
GUILD = {"id": "7", "name": "server", "unavailable": False, "member_count": 1, "roles": [], "channels": []}
DMS = 10**15


def server_on(shard):
    return {**GUILD, "id": str(int(GUILD["id"]) + (shard << 22))}


def channel_of(channel):
    return {"id": str(channel), "type": 0, "name": f"channel{channel}", "position": 0}


def direct_message(number, user, text):
    """A user's DMs are in the channel whose id is theirs plus `DMS`."""
    return {**message_of(number, DMS + user, user_of(user), {"content": text}), "channel_type": 1}


def message_of(number, channel, author, payload):
    return {
        **{"id": str(number), "channel_id": str(channel), "type": 0, "author": author},
        **{"content": payload.get("content") or "", "embeds": payload.get("embeds") or []},
        "components": payload.get("components") or [],
    }


def command(number, user, channel, name, values, typing, shard=0):
    """A slash command whose options are all text."""
    options = [{"name": option, "type": 3, "value": value, "focused": typing} for option, value in values.items()]
    name, _, subcommand = name.partition(" ")
    if subcommand:
        options = [{"name": subcommand, "type": 1, "options": options}]
    data = {"id": "1", "name": name, "type": 1, "options": options}
    return _interaction(number, user, channel, shard, 4 if typing else 2, data)


def press(number, user, channel, custom_id, shard=0):
    """Of a button."""
    data = {"custom_id": custom_id, "component_type": 2}
    return {**_interaction(number, user, channel, shard, 3, data), "message": message_of(number, channel, BOT, {})}


def filled_form(number, user, channel, custom_id, fields, shard=0):
    boxes = [{"type": 18, "component": {"type": 4, "custom_id": name, "value": text}} for name, text in fields.items()]
    return _interaction(number, user, channel, shard, 5, {"custom_id": custom_id, "components": boxes})


def _interaction(number, user, channel, shard, kind, data):
    return {
        **{"id": str(number), "token": f"token{number}", "application_id": BOT["id"], "version": 1},
        **{
            "guild_id": server_on(shard)["id"],
            "app_permissions": str(LEAST.value),
            "attachment_size_limit": 10 * 2**20,
        },
        "type": kind,
        "channel": channel_of(channel),
        "member": {"user": user_of(user), "roles": [], "flags": 0, "permissions": "0"},
        "data": data,
    }


def buttons_of(message):
    """The id of each, by its label."""
    items = (item for row in message.get("components") or () for item in row.get("components", ()))
    return {item["label"]: item["custom_id"] for item in items if item["type"] == 2}


def is_post(message):
    """As against an answer. A post bears a mark of characters that have no width."""
    embeds = message.get("embeds") or ()
    texts = (f"{embed.get('description')} {embed.get('footer', {}).get('text')}" for embed in embeds)
    return any(re.search("[\u200b-\u200d\u2060]{18}", text) for text in texts)


def titles_of(*messages):
    """The last message of a turn's post has its title in its content, and none in its embed."""
    titles = []
    for message in messages:
        own = [embed["title"] for embed in message.get("embeds") or () if "title" in embed]
        titles += own or re.findall(r"\A\*\*(.+?)\*\*", message.get("content") or "")
    return titles


def words_of(message):
    embeds = message.get("embeds") or ()
    parts = [message.get("content"), *(embed.get(part) for embed in embeds for part in ("title", "description"))]
    return "\n".join(filter(None, parts))
