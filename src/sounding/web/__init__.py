"""The clinic app. Pages only show; their forms call the same REST API as any other client."""
