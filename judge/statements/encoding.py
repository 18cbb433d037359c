"""From a statement's bytes to its text."""

import re
from contextlib import suppress

from judge.model.errors import ConfigError

# Unicode, and what Notepad calls ANSI in the languages whose statements are read.
_ENCODINGS = "utf-8 utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251 gb18030 cp949 cp932"
# English with a few ≤ in a Chinese or Korean code page would pass for Western text.
_AT_MOST = {"gb18030": rb"[ -?]\xa1\xdc", "cp949": rb"[ -?]\xa1\xc2"}


def decoded(data: bytes) -> str:
    if b"\0" not in data:
        with suppress(UnicodeDecodeError):  # the detector takes 0.1 s to load
            return data.decode("utf-8-sig")
    import chardet

    likely = [
        name for name, sign in _AT_MOST.items() if b"\0" not in data and re.search(sign, data)
    ]
    found = chardet.detect(
        data,
        max_bytes=len(data),
        include_encodings=likely or _ENCODINGS.split(),
        no_match_encoding=(likely or ["cp1252"])[0],
    )
    try:
        return data.decode(found["encoding"] or "")
    except (LookupError, UnicodeDecodeError):
        raise ConfigError("it is not text in a known encoding; save it as UTF-8") from None
