"""Results set out for people: as tables, CSV and HTML."""
