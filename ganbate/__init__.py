"""The project: settings, the command line, and the code that every app uses."""
