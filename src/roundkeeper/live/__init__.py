"""A fight in progress: answers, undo, the GM's edits, standing orders."""
