"""Bytes that do not say what their encoding is."""


def encoding_of(content: bytes) -> str:
    import chardet

    era = chardet.EncodingEra.MODERN_WEB
    return (
        chardet.detect(content, encoding_era=era, max_bytes=len(content) + 1, prefer_superset=True)["encoding"]
        or "utf-8"
    )
