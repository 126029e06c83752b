"""The analyst for Terrible Monster."""
