"""Early warning of return to poverty, from household monitoring extracts."""
