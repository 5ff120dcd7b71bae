import html
import re


def text_of(response):
    """A page's words as a reader sees them."""
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def attributes(response, name):
    return [html.unescape(value) for value in re.findall(rf'\s{name}="([^"]*)"', response.text)]


def field_value(response, name):
    tag = re.search(rf'<input[^>]*\sname="{name}"[^>]*>', response.text)[0]
    return html.unescape(found[1]) if (found := re.search(r'\svalue="([^"]*)"', tag)) else ""
