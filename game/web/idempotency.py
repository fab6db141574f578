"""Reading what makes a request safe to repeat: its Idempotency-Key and its `rev`."""

from flask import request

from game.play.idempotency import Idempotency
from game.web.bodies import AtRev, given
from game.web.errors import BadRequest

_LONGEST_KEY = 255


def read_idempotency(body: AtRev) -> Idempotency:
    return Idempotency(idempotency_key(), given(body.rev))


def idempotency_key() -> str:
    key: str = request.environ.get("HTTP_IDEMPOTENCY_KEY", "")
    if len(key) > _LONGEST_KEY:
        raise BadRequest(f"Idempotency-Key must have at most {_LONGEST_KEY} characters.")
    return key
