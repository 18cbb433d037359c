"""From a statement's bytes to its text."""

from contextlib import suppress

from judge.model.errors import ConfigError

# Unicode, and what Notepad calls ANSI in the languages whose statements are read.
_ENCODINGS = "utf-8 utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 gb18030 cp949 cp932"


def decoded(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):  # the detector takes 0.1 s to load
            return data.decode("utf-8-sig")
    import chardet

    found = chardet.detect(data, max_bytes=len(data), include_encodings=_ENCODINGS.split())
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise ConfigError("it is not text in a known encoding; save it as UTF-8") from None
