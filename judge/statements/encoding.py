"""A statement's bytes as text."""

import locale

from judge.model.errors import ConfigError
from judge.model.text import unix_text


def decoded(data: bytes) -> str:
    data = unix_text(data)
    try:
        return data.decode(_guessed_encoding(data))
    except (LookupError, UnicodeDecodeError):
        raise ConfigError("it is not text in a known encoding; save it as UTF-8") from None


def _guessed_encoding(data: bytes) -> str:
    try:
        from chardetng_py import detect
    except ImportError:  # its compiled part needs a DLL that old Windows and Wine lack
        is_utf8 = data.decode(errors="ignore").encode() == data
        return "utf-8" if is_utf8 else locale.getencoding()
    # The domain tips English with a few signs such as ³ toward the Western code page.
    return detect(data, allow_utf8=True, tld=b"uk")
