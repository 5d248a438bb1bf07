"""The papers' experiments: data sets, simulated patients, metrics and figures."""
