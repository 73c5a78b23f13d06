"""A turn that the GM adjudicates as a whole: its drafts, its preview and sending, and its folder."""
