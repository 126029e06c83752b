"""Bots for Terrible Monster."""
