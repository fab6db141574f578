import pytest


@pytest.fixture
def motion():
    return "no-preference"
