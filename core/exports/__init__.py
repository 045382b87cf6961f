"""What a study hands on to other software and other people."""
