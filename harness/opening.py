"""What a first visit costs."""

from harness.relay import Relay


def bytes_to_play(relay: Relay) -> int:
    """All answers, with their headers, up to the one that brings the first game or the script."""
    paths = [path.rpartition("/")[2] for path, _ in relay.answers]
    last = max(paths.index("new"), paths.index("board.js"))
    return sum(size for _, size in relay.answers[: last + 1])
