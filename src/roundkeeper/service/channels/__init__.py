"""Play in a Discord channel: what is tied to it, who plays there, and what it has yet to be told."""
