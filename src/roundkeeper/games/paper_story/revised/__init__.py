"""The procedures that edition 1.6.2 has in place of those of 1.6.1."""
