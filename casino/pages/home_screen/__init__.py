"""Ganbate on a phone's home screen: the manifest, and the page that is shown without a network."""
