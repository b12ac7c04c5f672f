"""The Technique traits, by family, and the editions that they make up."""
