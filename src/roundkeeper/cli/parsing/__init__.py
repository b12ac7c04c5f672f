"""From typed words to what they ask for. Nothing here reads, prints or changes a fight."""
