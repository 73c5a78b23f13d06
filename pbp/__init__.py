"""All that touches the world. Internal: the Python API is the engine contract in `engines`."""
