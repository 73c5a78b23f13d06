"""Reads threads and private messages, and sends reports and messages, over HTTP."""
