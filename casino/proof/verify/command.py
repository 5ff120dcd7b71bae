"""`ganbate verify FILE`. It runs without Django, because loading the settings would create a data folder."""

import argparse
import io
import os
import sys
from collections.abc import Iterator, Sequence
from enum import IntEnum
from pathlib import Path

from casino.proof.verify.export_check import Tally, check_export
from casino.proof.verify.lines import UnreadableError, read_lines
from ganbate.management.terminal import print_finding, progress_bar
from ganbate.text import counted

HELP = "Check an export. Exits 0 if verified, 1 if a check failed, 2 if unreadable or no deal is verified."
_LINES_PER_STEP = 1024


class Exit(IntEnum):
    VERIFIED = 0
    FAILED = 1
    UNCHECKED = 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path, help="a .jsonl export, or the Download my data file")


def main(arguments: Sequence[str]) -> Exit:
    parser = argparse.ArgumentParser(prog="ganbate verify", description=HELP)
    add_arguments(parser)
    return verify_file(parser.parse_args(arguments).file)


def verify_file(path: Path) -> Exit:
    try:
        with path.open("rb") as file:
            tally = check_export(_lines_with_progress(file), print_finding)
    except BrokenPipeError:
        # A reader such as `head` has closed the pipe. Only findings have been printed so far, so the check failed.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return Exit.FAILED
    except (OSError, UnreadableError) as error:
        cause = f"{error.strerror}." if isinstance(error, OSError) else error
        print(f"ganbate: cannot check {path}: {cause}", file=sys.stderr)
        return Exit.UNCHECKED
    status, summary = conclusion(tally)
    print(summary)
    if status is Exit.FAILED and (contact := os.environ.get("GANBATE_CONTACT", "").strip()):
        print(f"If the file is as you downloaded it, tell the operator: {contact}")
    return status


def conclusion(tally: Tally) -> tuple[Exit, str]:
    if tally.findings:
        deals = counted(tally.deals + tally.room_deals, "deal")
        return Exit.FAILED, f"FAILED: {counted(tally.findings, 'finding')} in {deals}."
    sentences = []
    if verified := tally.deals - tally.sealed_deals:
        sentences.append(
            f"{counted(verified, 'deal')} verified, in an export of {counted(tally.seed_pairs, 'seed pair')}."
        )
    left_out = tally.rounds_with_share_left_out
    if verified := tally.room_deals - left_out:
        sentences.append(f"{counted(verified, 'room deal')} verified.")
    status = Exit.VERIFIED if sentences else Exit.UNCHECKED
    if left_out:
        sentences.append(f"{counted(left_out, 'round')} had a share left out, and so cannot be called proved.")
    if not sentences:
        sentences.append("Nothing can be checked yet.")
        if not tally.deals:
            sentences.append("The export has no deals.")
    if tally.sealed_deals:
        sentences.append(f"{counted(tally.sealed_deals, 'deal')} still sealed: rotate your seed pair and export again.")
    if given := tally.shoes_taken_as_given:
        sentences.append(
            f"For {counted(given, 'deal')}, the shoe is taken as given, because the file does not show the hand before."
        )
    return status, " ".join(sentences)


def _lines_with_progress(file: io.BufferedReader) -> Iterator[tuple[int, str]]:
    # A pipe has neither a size nor a position, so its lines are counted instead.
    size = os.fstat(file.fileno()).st_size if file.seekable() else None
    with progress_bar("Verifying", size, "B" if size else " lines") as bar:
        for count, numbered in enumerate(read_lines(file), 1):
            if count % _LINES_PER_STEP == 0:
                bar.update((file.tell() if size else count) - bar.n)
            yield numbered
