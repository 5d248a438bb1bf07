"""Clinical content as files, and their loaders."""
