"""A statement's bytes as text."""

from chardetng_py import detect

from judge.model.errors import ConfigError
from judge.model.text import unix_text


def decoded(data: bytes) -> str:
    data = unix_text(data)
    try:
        # The domain tips English with a few signs such as ³ toward the Western code page.
        return data.decode(detect(data, allow_utf8=True, tld=b"uk"))
    except (LookupError, UnicodeDecodeError):
        raise ConfigError("it is not text in a known encoding; save it as UTF-8") from None
