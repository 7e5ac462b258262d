"""Parts of the model page. Each has `context(run)`, and a template in `reports/model/`."""
