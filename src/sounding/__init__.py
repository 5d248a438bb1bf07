"""Assess and conduct psychiatric interviews."""
