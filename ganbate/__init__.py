"""The project: settings, the command line, and what every app shares."""
