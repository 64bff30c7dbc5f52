"""Mends titles where they were written."""
