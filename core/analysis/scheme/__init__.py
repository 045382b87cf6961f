"""Editing the scheme, previewing rules, and notes on both."""
