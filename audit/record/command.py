"""Running an agent that is a command, with its model's endpoint served from this process."""

import os
import shutil
import signal
import subprocess
import threading
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from audit.model.errors import AuditError
from audit.record import variables
from audit.record.player import Player
from audit.record.tape import Interaction

_SECONDS_TO_STOP = 5
_STANDARD_ERROR = 2


@dataclass(frozen=True, slots=True)
class Command:
    words: Sequence[str]
    folder: Path | None = None
    input: bytes | None = None  # None leaves it our own standard input
    prints_aside: bool = False  # to standard error, since our own output must stay clean
    port: int = 0
    announce: Callable[[str], None] | None = None  # is given the base URL before the command starts

    def record(self, base_url: str) -> list[Interaction]:
        from audit.record import server  # aiohttp is slow to import

        relay = server.Relay(variables.origin(base_url))
        with server.serving(relay.respond, self.port) as address:
            failure = self._run(variables.for_recording(address, base_url))
        if cause := relay.fault or failure:
            raise AuditError(cause)
        return relay.interactions

    def play(self, player: Player) -> None:
        from audit.record import server

        with server.serving(partial(server.play, player), self.port) as address:
            failure = self._run(variables.for_playback(address, player.exchanges))
        if failure and not player.mismatch:  # a mismatch would be its cause
            raise AuditError(failure)

    def _run(self, settings: Mapping[str, str]) -> str | None:
        """How it failed, if it did. Only the program is named, since its arguments may hold a key."""
        program = self.words[0]
        if self.announce:
            self.announce(settings["OPENAI_BASE_URL"])
        # Without this, Windows does not find `npm.cmd` by the name `npm`.
        on_path = shutil.which(program) if Path(program).name == program else None
        try:
            process = subprocess.Popen(
                [on_path or program, *self.words[1:]],
                cwd=self.folder,
                env={**os.environ, **settings},
                stdin=None if self.input is None else subprocess.PIPE,
                stdout=_STANDARD_ERROR if self.prints_aside else None,
            )
        except OSError as error:
            raise AuditError(f"cannot run {program}: {error.strerror}") from None
        with ExitStack() as afterwards:
            afterwards.callback(_stop, process)
            if threading.current_thread() is threading.main_thread():
                # SIGTERM is treated as Ctrl-C, so that the command is stopped with us.
                handler = signal.signal(signal.SIGTERM, signal.default_int_handler)
                afterwards.callback(signal.signal, signal.SIGTERM, handler)
            process.communicate(self.input)
        if process.returncode < 0:
            return f"{program} was ended by signal {-process.returncode}"
        return f"{program} failed with status {process.returncode}" if process.returncode else None


def _stop(process: subprocess.Popen[bytes]) -> None:
    process.terminate()
    try:
        process.wait(_SECONDS_TO_STOP)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
