"""The confetti that falls around a winner."""

from random import Random

from textual.geometry import Region

from tui.drawing.canvas import Canvas

SECONDS = 3.5  # how long the confetti falls
CELLS_A_FLAKE = 16
_FLAKES, _INKS = "*•◆+·", ("gold", "teal", "pink", "lime", "blue", "magic")


def draw_confetti(canvas: Canvas, area: Region, age: float = SECONDS) -> None:
    """Draw confetti `age` seconds into its fall. Call this last: it avoids what is drawn."""
    rng, area = Random(0), area.intersection(canvas.region)
    flakes = []
    for _ in range(area.area // CELLS_A_FLAKE):
        fallen = rng.randrange(area.height) + int(min(age, SECONDS) * rng.uniform(2, 5))
        x, y = rng.choice(area.column_range), area.y + fallen % area.height
        flake, near = (rng.choice(_FLAKES), rng.choice(_INKS)), slice(max(x - 2, 0), x + 3)
        if set(canvas.characters[y][near]) == {" "} and not any(canvas.inks[y][near]):
            flakes.append((x, y, *flake))
    for each in flakes:
        canvas.write(*each)
