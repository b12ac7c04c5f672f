"""From the words of a file to the records that play reads. None of this runs in a fight."""
