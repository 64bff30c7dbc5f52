"""Audits titles."""
