"""The HTML report: what a port will take."""
