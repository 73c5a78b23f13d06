"""Text in, meaning out. Pure. Internal, but for the names that `engines` documents."""
