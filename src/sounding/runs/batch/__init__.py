"""Assess many transcripts into a folder, in this process, in several or on a cluster."""
