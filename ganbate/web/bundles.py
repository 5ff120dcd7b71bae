"""Joining a script or a stylesheet with all that it imports, so that a page fetches one file and not fifty.

The sources are native modules, and work as they are. The bundlers that exist need Node.js, which a host does not have,
so this one reads only the forms that the project's scripts use: `import {…}`, `import "…"`, and `export` before a
`const`, `function` or `class`.
"""

import re
from functools import cache
from pathlib import Path
from urllib.parse import urljoin

from django.contrib.staticfiles.finders import find

_IMPORT = re.compile(r'(?m)^import (?:(?P<names>\{[^}]*\}) from )?"(?P<path>\.[^"]+)";\n')
_EXPORT = re.compile(r"(?m)^export ((?:const|class|(?:async )?function\*?) (?P<name>\w+))")
_STYLE_IMPORT = re.compile(r'(?m)^@import "(?P<path>[\w.-]+)";$')


def source_of(name: str) -> str:
    return Path(str(find(name))).read_text(encoding="utf-8")


@cache
def modules_of(main: str) -> tuple[str, ...]:
    """Return a module and all that it imports, directly or not, in the order in which a browser would run them."""
    direct = [urljoin(main, found["path"]) for found in _IMPORT.finditer(source_of(main))]
    return (*dict.fromkeys(module for each in direct for module in modules_of(each)), main)


def bundle_script(main: str) -> str:
    """Return one module that does what `main` does, and has the same exports.

    A page's bundles keep their modules in one table, so a module that two of them hold runs only once.
    """
    return "\n".join(
        [
            "const $modules = (globalThis.ganbateModules ??= {});\n",
            *map(_as_function, modules_of(main)),
            f'export const {{ {", ".join(_exports_of(main))} }} = $modules["{main}"];\n',
        ]
    )


def _as_function(module: str) -> str:
    def read_from_table(found: re.Match[str]) -> str:
        if not found["names"]:
            return ""
        imported = urljoin(module, found["path"])
        if missing := set(re.findall(r"[{,]\s*(\w+)", found["names"])) - set(_exports_of(imported)):
            raise ValueError(f"{module} cannot be bundled, because {imported} has no export named {min(missing)}")
        return f'const {found["names"].replace(" as ", ": ")} = $modules["{imported}"];\n'

    body = _EXPORT.sub(r"\1", _IMPORT.sub(read_from_table, source_of(module)))
    if unread := re.search(r"(?m)^(import|export) .*", body):
        raise ValueError(f"{module} cannot be bundled, because of this line: {unread[0]}")
    return f'$modules["{module}"] ??= (() => {{\n{body}return {{ {", ".join(_exports_of(module))} }};\n}})();\n'


@cache
def _exports_of(module: str) -> list[str]:
    return [found["name"] for found in _EXPORT.finditer(source_of(module))]


def bundle_styles(main: str) -> str:
    """Return a stylesheet with each `@import` replaced by the file that it names, which must be in the same folder."""
    return _STYLE_IMPORT.sub(lambda found: bundle_styles(urljoin(main, found["path"])), source_of(main))
