"""Making a character in the book's order (SC1), as steps that an interface draws."""
