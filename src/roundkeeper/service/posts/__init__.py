"""Play by post beyond the fight itself: webhooks, news, and deadlines across all fights."""
