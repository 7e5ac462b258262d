"""Checks of the records: households over time, the settings' conditions, and waves that jump."""
