"""The static JupyterLite site that `python3 run.py site` builds."""
