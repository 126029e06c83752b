from tests.tui.app.conftest import (  # noqa: F401
    evening,
    home,
    remembered_arithmetic,
    remembered_styles,
)
