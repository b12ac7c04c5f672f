"""A fight as text to post or paste."""
