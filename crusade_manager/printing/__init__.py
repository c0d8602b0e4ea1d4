"""Sheets drawn as PDF."""
