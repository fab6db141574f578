"""Comparing today's answers with a release's. Fields may be added, and nothing else."""


def as_released(answer, released):
    """The answer without the fields that the release did not have."""
    if isinstance(answer, dict) and isinstance(released, dict):
        return {
            name: as_released(answer[name], released[name]) for name in released if name in answer
        }
    if isinstance(answer, list) and isinstance(released, list) and len(answer) == len(released):
        return [as_released(*pair) for pair in zip(answer, released, strict=True)]
    return answer
