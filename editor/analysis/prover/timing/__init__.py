"""Time, and what moves by itself: countdowns, cycles, scripts in the background, guards and wanderers."""
