"""The stated limits on a file. Those on what it describes are in `engine.limits`."""

LARGEST_FILE_MB = 2
LARGEST_FILE = LARGEST_FILE_MB * 1_000_000
DEEPEST_NESTING = 32
MOST_VALUES = 50_000
"""With aliases expanded, and counting each item of a list that is written as one line."""
MOST_KEYS = 500
"""In one mapping."""
LONGEST_KEY = 200
LONGEST_VALUE = 20_000
MOST_PROBLEMS = 100
"""How many are listed."""
LARGEST_PICTURE = 20_000_000
PICTURE_TOO_LARGE = f"A picture is at most {LARGEST_PICTURE // 1_000_000} MB. Save it smaller, or as a JPEG."
MOST_MEGAPIXELS = 50
