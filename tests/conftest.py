import pytest
from hypothesis import HealthCheck, settings

pytest.register_assert_rewrite("tests.support")

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def never_the_real_home(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("MONSTERBOO_HOME", str(tmp_path_factory.getbasetemp() / "unused-home"))


@pytest.fixture
def fast():
    """For tests of what is done with the cards, and not of their cryptography."""
    from tests.support.fast_group import fast_group

    with fast_group():
        yield
