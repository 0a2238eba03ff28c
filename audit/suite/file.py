"""The suite file as checked data, and mistakes in it with their place."""

import json
import re
import tomllib
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from audit.model.errors import AuditError, nearest
from audit.model.values import path_text
from audit.tools.faults import fault, is_surely_valid, most_telling

FORMAT = 1
Keys = Sequence[str | int]


def read_text(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        raise AuditError(f"cannot read {path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise AuditError(f"{path} is not UTF-8 text: save it as UTF-8") from None


def listed(setting: Any) -> list[Any]:
    """A setting that takes one value or a list of them."""
    return setting if isinstance(setting, list) else [setting]


class SuiteFile:
    def __init__(self, path: Path, text: str | None = None) -> None:
        self.path = path
        self._text = read_text(path) if text is None else text
        try:
            # Through JSON, so that a bare date is the text that it looks like.
            self.data: dict[str, Any] = json.loads(json.dumps(tomllib.loads(self._text), default=str))
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise AuditError(f"{path} is not valid TOML: {error}{self._advice(str(error))}") from None
        version = self.data.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise self.mistake(["format"], f"this version reads suites up to format {FORMAT}: upgrade audit")
        self._check_shape()

    def mistake(self, keys: Keys, message: str) -> AuditError:
        return AuditError(f"{self.path}, line {self._line(keys)}, {path_text(keys)}: {message}")

    @contextmanager
    def at(self, *keys: str | int) -> Iterator[None]:
        """Give any error raised inside this place in the file."""
        try:
            yield
        except AuditError as error:
            raise self.mistake(keys, str(error)) from None

    def check_names(self, keys: Keys, kind: str, names: Iterable[str], valid: Collection[str]) -> None:
        for name in names:
            if name not in valid:
                raise self.mistake(keys, f"there is no {kind} {name}. {nearest(name, valid)}")

    def _check_shape(self) -> None:
        schema = read_text(Path(__file__).with_name("suite.schema.json"))
        if is_surely_valid(schema, self.data):
            return
        from jsonschema import Draft202012Validator

        for found in Draft202012Validator(json.loads(schema)).iter_errors(self.data):
            error = most_telling(found)[0]
            keys = list(error.absolute_path)
            if error.validator == "additionalProperties":
                for key in error.instance:
                    self.check_names([*keys, key], "setting", [key], error.schema["properties"])
            if error.validator == "enum":
                options = [str(option).lower() for option in error.validator_value]
                raise self.mistake(keys, f"it cannot be {error.instance!r}. {nearest(str(error.instance), options)}")
            raise self.mistake(keys, error.message if error.validator == "required" else f"it {fault(error)}")

    def _line(self, keys: Keys) -> int:
        """Where the keys are written, each after the one before. tomllib keeps no positions."""
        text = re.sub(r"(?m)^[ \t]*#.*", "", self._text)
        position = 0
        for key in (each for each in keys if isinstance(each, str)):
            written = re.compile(rf"""(?<![\w-])["']?{re.escape(key)}["']?[ \t]*[=.\]]""")
            if found := written.search(text, position):
                position = found.start()
        return text.count("\n", 0, position) + 1

    def _advice(self, message: str) -> str:
        place = re.search(r"line (\d+), column (\d+)", message)
        if not place:
            return ""
        line = self._text.split("\n")[int(place[1]) - 1]
        column = int(place[2])
        letter = line[column - 1 : column]
        if letter.isascii():
            return ""
        if letter in "“”‘’，＝：【】［］｛｝\u3000":
            return f". {letter!r} is full-width punctuation: type the ASCII one"
        return '. A name with Chinese in it needs quotes, as in [scenario."退款"]'
