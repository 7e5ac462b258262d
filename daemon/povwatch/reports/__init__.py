"""The pages, workbooks and sheets under `out/`."""
