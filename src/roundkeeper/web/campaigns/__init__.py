"""The GM's campaign pages, and the API under them."""
