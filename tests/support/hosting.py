"""Reading the commands in deploy/ and the manual, and running them under a folder that stands for a machine's root."""

import configparser
import json
import re
import shlex
import subprocess
import sys
from string import Template

from tests.support.programs import ROOT, clean_environment

DEPLOY = ROOT / "deploy"


def changed(text, changes):
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, str(new))
    return text


def blocks_under(page, heading):
    """Return the shell blocks in one section of the manual."""
    section = (ROOT / "docs" / page).read_text().split(f"\n## {heading}\n")[1].split("\n## ")[0]
    return re.findall(r"(?s)```sh\n(.*?)```", section)


def dockerfile():
    """Return each instruction's name and the rest of its line."""
    lines = (DEPLOY / "Dockerfile").read_text().replace("\\\n", "").splitlines()
    return [tuple(line.split(" ", 1)) for line in lines if line and not line.startswith("#")]


def image_command(name, port):
    """Return the Dockerfile's ENTRYPOINT, CMD or HEALTHCHECK, moved to a port on loopback."""
    text = dict(dockerfile())[name]
    return on_loopback(json.loads(text[text.index("[") :]), port)


def on_loopback(command, port):
    return [word.replace("0.0.0.0", "127.0.0.1").replace("8000", str(port)) for word in command]


class Machine:
    """A folder with a copy of deploy/, whose paths lead into the folder. Everything runs as the present user."""

    def __init__(self, root):
        self.root, self.data_dir = root, root / "var/lib/ganbate"
        for folder in ("deploy", "etc/caddy", "etc/systemd/system", "opt/ganbate/bin", "usr/local/sbin"):
            (root / folder).mkdir(parents=True)
        for path in DEPLOY.glob("[!.]*"):
            (root / "deploy" / path.name).write_text(self._moved(path.read_text()))
        self.write_program("opt/ganbate/bin/ganbate", self.ganbate_from(ROOT))
        self.write_program("usr/local/sbin/systemctl", f'echo "$@" >> {root}/systemctl.log')
        recipe = blocks_under("deployment.md", "A small site")[0].splitlines()
        self.run("\n".join(line for line in recipe if line.startswith("install ")))

    def _moved(self, text):
        text = re.sub(r"(/usr/sbin/)?runuser -u \w+ -- |-[og] ganbate ", "", text)
        return re.sub(r"(?<![\w/])/(etc|opt|var|usr/local)/", rf"{self.root}\g<0>", text)

    @staticmethod
    def ganbate_from(source):
        return f'PYTHONPATH={source} exec {sys.executable} -P -m ganbate "$@"'

    def write_program(self, path, script):
        (self.root / path).write_text(f"#!/bin/sh\n{script}\n")
        (self.root / path).chmod(0o755)

    def run(self, script, *, status=0, **variables):
        """Run commands as the manual gives them, and return their output."""
        environment = clean_environment(**variables)
        environment["PATH"] = f"{self.root}/usr/local/sbin:{environment['PATH']}"
        command = ["sh", "-ec", self._moved(script)]
        ran = subprocess.run(command, cwd=self.root, env=environment, capture_output=True, text=True, timeout=600)
        assert ran.returncode == status, ran.stdout + ran.stderr
        return ran.stdout

    def configure(self, **variables):
        with (self.root / "etc/ganbate.env").open("a") as file:
            file.writelines(f"{name}='{value}'\n" for name, value in variables.items())

    def service(self, name):
        """Return the command and the variables that systemd would give an installed service."""
        unit = configparser.ConfigParser(interpolation=None)
        unit.read(self.root / f"etc/systemd/system/{name}.service")
        service = unit["Service"]
        settings = (self.root / service["EnvironmentFile"]).read_text()
        words = shlex.split(f"{service.get('Environment', '')}\n{settings}", comments=True)
        variables = dict(word.split("=", 1) for word in words)
        return [Template(word).substitute(variables) for word in shlex.split(service["ExecStart"])], variables
