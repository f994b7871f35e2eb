"""The browser workspace: what gui_app.py needs to show runs, files and settings on a Chainlit page."""
