"""The colours of the terminal app, in each of its themes."""

# ink -> its colour in the dark theme, the light theme and the terminal's own sixteen.
# The monsters' seven differ in lightness as well as hue, for colour-blind players.
INKS = {
    "paper": ("#16161e", "#faf7f0", "default"),
    "panel": ("#2d2d3a", "#e4e0d8", "default"),  # any bluer, and 256 colours make it navy
    "text": ("#e6e4f0", "#26222e", "default"),
    "muted": ("#9c9ab2", "#66607a", "default"),
    "faint": ("#55536e", "#aaa4b8", "bright_black"),
    "accent": ("#ffb347", "#a84f00", "yellow"),
    "good": ("#6fe0a8", "#00734a", "green"),
    "bad": ("#ff6f6f", "#c01c28", "red"),
    "magic": ("#c3a6ff", "#6a3fc0", "magenta"),
    "red": ("#f2543d", "#c62d12", "red"),
    "gold": ("#ffd93d", "#9a7400", "yellow"),
    "lime": ("#7ed321", "#2f7d00", "green"),
    "teal": ("#5ff0e0", "#008c8c", "cyan"),
    "blue": ("#4f8cff", "#1a48d0", "bright_blue"),
    "pink": ("#ff9ad5", "#d23c96", "bright_magenta"),
    "grey": ("#b4b4b4", "#66666e", "default"),
}
THEME_COLUMNS = {"dark": 0, "light": 1, "terminal": 2}


def colour(theme: str, name: str) -> str:
    return INKS[name][THEME_COLUMNS[theme]]
