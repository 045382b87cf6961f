"""What a study exports to other software and other people."""
