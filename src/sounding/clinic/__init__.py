"""The clinic app's use cases. Each takes the records and the person acting, and leaves a line in the audit log."""
