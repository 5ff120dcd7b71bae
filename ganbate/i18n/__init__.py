"""Translation for the modules that must not import Django, such as the engine."""
