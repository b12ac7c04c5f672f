"""Typed commands in, words and menus out, for a given viewer. Nothing here prints or changes a fight."""
