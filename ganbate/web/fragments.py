"""Template tags that render a piece of a page once, and reuse it for everyone who needs the same piece.

A piece sees only the values that its tag names, and is stored under those values and the language. It cannot reach the
request, so nothing of one player's can end up on another's page. The values must never change, and must be small.
"""

import re
from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache, partial

from django.template import Context, Library, Node, NodeList, Template, defaulttags
from django.template.base import FilterExpression, Parser, Token
from django.template.loader import render_to_string
from django.templatetags import i18n
from django.utils.safestring import SafeString
from django.utils.translation import get_language

register = Library()
_LITERAL = re.compile(r"""'[^']*'|"[^"]*"|context""")


@register.filter
def exists(value: object) -> bool:
    """Let a piece know that there is a room or a deal, without storing a copy of the piece for each one."""
    return bool(value)


@register.simple_tag
def cached_include(name: str, **values: Hashable) -> SafeString:
    return _rendered(name, get_language(), **values)


@register.simple_tag
def cached_each(name: str, items: Iterable[Hashable], item_name: str) -> SafeString:
    """Include a cached piece for each item, which it knows as `item_name`."""
    language = get_language()
    return SafeString("".join([_rendered(name, language, **{item_name: item}) for item in items]))


@register.tag
def cached(parser: Parser, token: Token) -> Node:
    """Cache what lies before `{% endcached %}`. Name values as in `{% cached table in_room=room|exists %}`."""
    words = [word.split("=", 1) for word in token.split_contents()[1:]]
    content = parser.parse(["endcached"])
    parser.delete_first_token()
    return _CachedNode(content, {word[0]: parser.compile_filter(word[-1]) for word in words})


class _CachedNode(Node):
    def __init__(self, content: NodeList, values: dict[str, FilterExpression]) -> None:
        self._piece, self._values = Template(""), values
        self._piece.nodelist = content

    def render(self, context: Context) -> SafeString:
        values = {name: value.resolve(context) for name, value in self._values.items()}
        return _rendered(self._piece, get_language(), **values)


def _once_if_constant(compile_tag: Callable[[Parser, Token], Node], parser: Parser, token: Token) -> Node:
    """Compile one of Django's own tags. If it holds only literals, it is rendered once for each language."""
    node = compile_tag(parser, token)
    return _ConstantNode(node) if all(map(_LITERAL.fullmatch, token.split_contents()[1:])) else node


register.tag("translate", partial(_once_if_constant, i18n.do_translate))
register.tag("url", partial(_once_if_constant, defaulttags.url))


class _ConstantNode(Node):
    def __init__(self, node: Node) -> None:
        self._node = node
        self._by_language: dict[str, str] = {}

    def render(self, context: Context) -> str:
        if (language := get_language()) not in self._by_language:
            self._by_language[language] = self._node.render(context)
        return self._by_language[language]


@lru_cache(maxsize=8192, typed=True)
def _rendered(piece: str | Template, language: str, /, **values: Hashable) -> SafeString:
    return render_to_string(piece, values) if isinstance(piece, str) else piece.render(Context(values))
