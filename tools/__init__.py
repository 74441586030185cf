"""What `./dev` runs to generate files, and to build the wheel and the image."""

from pathlib import Path

ROOT = Path(__file__).parents[1]
