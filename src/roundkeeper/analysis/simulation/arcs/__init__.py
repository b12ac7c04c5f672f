"""One party through several encounters, carried from each to the next as a campaign would carry it."""
