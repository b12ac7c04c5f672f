"""The Discord bot. Its replies are worked out as plain data, in threads; only the client knows discord.py."""
