"""The command line: parse, call, print."""

import io
import os
import sys
from importlib import import_module

import click

import audit
from audit.model.errors import AuditError
from audit.privacy.bugs import our_bug
from audit.read.files.disk import readable
from audit.report.escaping import visible

# In the order that help lists them. Each is a function in the module of the same name.
_COMMANDS = "demo init record exec replay add mute judge calibrate show diff call lint scrub"


class _Commands(click.Group):
    """Imports only the command that is run."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return _COMMANDS.split()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in self.list_commands(ctx):
            return None
        command: click.Command = getattr(import_module(f"audit.cli.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> None:
        try:
            status = super().invoke(ctx)
            sys.stdout.flush()
            ctx.exit(status)
        except AuditError as error:
            click.echo(f"error: {visible(readable(str(error)))}", err=True)
        except (KeyboardInterrupt, click.Abort):
            click.echo("\ninterrupted; no file was left half written", err=True)
        except OSError as error:  # such as a full disk, under the report or its temporary files
            place = f"{error.filename}: " if error.filename else "cannot write the output: "
            if not isinstance(error, BrokenPipeError):
                click.echo(f"error: {visible(readable(place))}{error.strerror}", err=True)
            _discard_output()
        except (click.ClickException, click.exceptions.Exit):
            raise
        except Exception as error:
            click.echo(f"error: {our_bug(error)}", err=True)
        ctx.exit(2)


def _discard_output() -> None:
    """What is still buffered would fail again as Python exits."""
    try:
        sys.stdout.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(audit.__version__, "--version", message="audit %(version)s")
def cli() -> None:
    """Record an LLM's tool calls once, replay and grade them offline, and flag the arguments that it made up.

    Exit status: 0 all held, 1 something failed, 2 the job could not be done in full.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal is written to in its own encoding; files and pipes get UTF-8, whatever the locale.
            keeps_its_own = stream.isatty() and stream.encoding.lower() not in ("ascii", "ansi_x3.4-1968")
            stream.reconfigure(encoding=stream.encoding if keeps_its_own else "utf-8", errors="backslashreplace")
    cli(prog_name="audit")
