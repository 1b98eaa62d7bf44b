"""The language of one run: --lang, then TILESENSE_LANG, then the system's. JSON follows only the first."""

from __future__ import annotations

import io
import locale
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

from tilesense.core import LANGUAGES, Language, Voice, language_of, speaking

_asked_for: ContextVar[Language | None] = ContextVar("asked_for", default=None)


@contextmanager
def chosen_by(arguments: Sequence[str]) -> Iterator[None]:
    """This comes before click reads the arguments, so that help and usage errors have the language too."""
    asked = _in_arguments(arguments)
    language = asked or language_of(os.environ.get("TILESENSE_LANG", ""))
    if language is None:
        language = of_system()
        if _too_narrow_for(language):
            language = "en"
    for stream in _too_narrow_for(language):
        stream.reconfigure(encoding="utf-8", errors=stream.errors)
    token = _asked_for.set(asked)
    try:
        with speaking(language):
            yield
    finally:
        _asked_for.reset(token)


def asked_for() -> Language | None:
    """By --lang."""
    return _asked_for.get()


def json_voice() -> Voice:
    """Programs read JSON, so it does not change with the machine that they run on."""
    return Voice(_asked_for.get() or "en")


def _in_arguments(arguments: Sequence[str]) -> Language | None:
    tag = ""
    for argument, following in zip(arguments, [*arguments[1:], ""], strict=False):
        if argument == "--":
            break
        if argument == "--lang":
            tag = following
        elif argument.startswith("--lang="):
            tag = argument.removeprefix("--lang=")
    return language_of(tag)


def _too_narrow_for(language: Language) -> list[io.TextIOWrapper]:
    """The output streams whose encoding lacks the language's characters."""
    streams = [stream for stream in (sys.stdout, sys.stderr) if isinstance(stream, io.TextIOWrapper)]
    sample = LANGUAGES[language].own_name
    return [stream for stream in streams if sample.encode(stream.encoding, "replace").decode(stream.encoding) != sample]


def of_system() -> Language:
    return next(filter(None, map(language_of, _preferred_tags())), "en")


def _preferred_tags() -> list[str]:
    """As in gettext, LANGUAGE lists preferences, unless the locale is C."""
    tag = os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG")
    if not tag:
        return _desktop_tags()
    if tag.partition(".")[0] in ("C", "POSIX"):
        return []
    return [*os.environ.get("LANGUAGE", "").split(":"), tag]


def _desktop_tags() -> list[str]:
    """Windows and macOS keep the user's language outside the environment."""
    tags: list[str] = []
    if sys.platform == "win32":
        import ctypes

        tags = [locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")]
    elif sys.platform == "darwin":
        import plistlib

        with suppress(OSError, RuntimeError, ValueError):
            preferences = Path.home() / "Library" / "Preferences" / ".GlobalPreferences.plist"
            tags = plistlib.loads(preferences.read_bytes()).get("AppleLanguages", [])
    return tags
