"""Reads threads and posts reports over HTTP."""
