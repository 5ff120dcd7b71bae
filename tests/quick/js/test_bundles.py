import json
import subprocess

import pytest
from django.contrib.staticfiles.finders import get_finder

from ganbate.web import bundles
from ganbate.web.bundles import bundle_script, bundle_styles
from ganbate.web.static_files import page_scripts
from tests.support.programs import require_node


@pytest.fixture
def node():
    return require_node()


@pytest.fixture
def sources(settings, tmp_path):
    """Writes static files, by name, in place of the project's."""

    def write(files):
        for name, text in files.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(text)

    settings.STATICFILES_DIRS = [tmp_path]
    get_finder.cache_clear()
    yield write
    get_finder.cache_clear()
    bundles.modules_of.cache_clear()
    bundles._exports_of.cache_clear()


def test_two_bundles_do_what_their_modules_do_and_run_a_shared_one_once(node, sources, tmp_path):
    sources(
        {
            "package.json": '{"type": "module"}',
            "js/log.js": 'export const log = ["log"];\nconst name = "log";\nexport class Named {\n  name = name;\n}\n',
            "js/in/z.js": 'import { log } from "../log.js";\nlog.push("z");\n',
            "js/in/a.js": 'import {\n  log as list,\n} from "../log.js";\nlist.push("a");\n',
            "js/page.js": (
                'import "./in/z.js";\nimport "./in/a.js";\nimport { log, Named } from "./log.js";\n'
                'const name = "page";\nlog.push(name, new Named().name);\n'
            ),
            "js/later.js": (
                'import "./in/a.js";\nimport { log } from "./log.js";\n'
                "export async function read() {\n  return log;\n}\n"
            ),
        }
    )
    sources({f"bundled/{name}": bundle_script(f"js/{name}") for name in ("page.js", "later.js")})
    for folder in ("js", "bundled"):
        script = f"""await import("./{folder}/page.js");
            console.log(JSON.stringify(await (await import("./{folder}/later.js")).read()))"""
        printed = subprocess.check_output([node, "--input-type=module", "-e", script], cwd=tmp_path)
        assert json.loads(printed) == ["log", "z", "a", "page", "log"]


@pytest.mark.parametrize(
    "line", ["export let count = 0;", "export default 1;", "export { one };", 'import * as all from "./other.js";']
)
def test_a_form_that_would_change_its_meaning_is_refused_by_name(sources, line):
    sources({"js/page.js": f"const one = 1;\n{line}\n"})
    with pytest.raises(ValueError, match=r"js/page\.js cannot be bundled") as refusal:
        bundle_script("js/page.js")
    assert str(refusal.value).endswith(line)


def test_an_import_that_the_bundle_could_not_supply_is_refused(sources):
    sources(
        {"js/page.js": 'import { one, two as b } from "./both.js";\n', "js/both.js": "export const one = 1, two = 2;"}
    )
    with pytest.raises(ValueError, match=r"js/both\.js has no export named two"):
        bundle_script("js/page.js")


def test_stylesheets_are_joined_in_their_order(sources):
    sources({"css/all.css": '@import "z.css";\n@import "a.css";\nb {}', "css/z.css": "z {}", "css/a.css": "a {}"})
    assert bundle_styles("css/all.css") == "z {}\na {}\nb {}"


def test_every_page_script_parses_once_bundled(node):
    """A top-level `await` would not."""
    scripts = {name: bundle_script(name) for name in page_scripts()}
    assert {"js/site.js", "js/table/shoe-main.js", "js/strategies/sheet.js"} < scripts.keys()
    script = """for (const [identifier, text] of Object.entries(JSON.parse(fs.readFileSync(0))))
        new vm.SourceTextModule(text, { identifier })"""
    subprocess.run([node, "--experimental-vm-modules", "-e", script], input=json.dumps(scripts), text=True, check=True)
