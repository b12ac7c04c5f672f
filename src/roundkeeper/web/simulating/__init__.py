"""Simulations, in processes of their own, so that live fights never wait for them."""
