import pytest


@pytest.fixture(autouse=True)
def quickly(fast):
    """Signatures stay real."""
