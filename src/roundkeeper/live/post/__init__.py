"""Play by post: queued turns, deadlines, the fight as text, and posts to Discord."""
