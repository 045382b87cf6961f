"""Core photographs: decoding them, finding their columns and depths, and their pixels at any scale."""
