"""What the dashboard keeps between runs: its copies of files, and saved studies."""
