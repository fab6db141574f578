"""What a player would call a browser. Only these names are stored, never the User-Agent."""

from game.store.devices import Label

# The first match wins: Edge also claims to be Chrome, Chrome to be Safari, and Android to be Linux.
_BROWSERS = {
    "MicroMessenger": "WeChat",
    "SamsungBrowser": "Samsung Internet",
    "Edg": "Edge",
    "OPR/": "Opera",
    "Firefox": "Firefox",
    "FxiOS": "Firefox",
    "Chrome": "Chrome",
    "CriOS": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {
    "iPhone": "iPhone",
    "iPad": "iPad",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}


def label_of(user_agent: str) -> Label:
    def first_of(names: dict[str, str]) -> str | None:
        return next((name for sign, name in names.items() if sign in user_agent), None)

    return Label(first_of(_BROWSERS), first_of(_SYSTEMS))
