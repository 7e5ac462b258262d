"""Cell text to values, as people type them in Chinese and English."""
