"""The tags of `ganbate.web.fragments` with no cache. Each piece is rendered afresh, and sees all that its page sees."""

from django.template import Library, defaulttags
from django.utils.safestring import SafeString

register = Library()
register.filter("exists", lambda value: bool(value))


@register.simple_tag(takes_context=True)
def cached_include(context, name, **values):
    with context.push(values):
        return context.template.engine.get_template(name).render(context)


@register.simple_tag(takes_context=True)
def cached_each(context, name, items, item_name):
    return SafeString("".join(cached_include(context, name, **{item_name: item}) for item in items))


@register.tag
def cached(parser, token):
    words = [word.split("=", 1) for word in token.split_contents()[1:]]
    content = parser.parse(["endcached"])
    parser.delete_first_token()
    return defaulttags.WithNode(None, None, content, {word[0]: parser.compile_filter(word[-1]) for word in words})
