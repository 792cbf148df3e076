"""The words on a study's pages, in its language and with its nouns."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from markdown_it import MarkdownIt
from markupsafe import Markup

from questionnaire.study.designs import Design
from questionnaire.study.protocol.wording import filled_in

# HTML stays text. Images are off because nothing loads from another host.
MARKDOWN = MarkdownIt("commonmark", {"html": False}).disable("image")


@cache
def phrases_in(language: str) -> dict[str, Any]:
    return tomllib.loads((Path(__file__).with_name("phrases") / f"{language}.toml").read_text("utf-8"))


@lru_cache(maxsize=64)
def phrases_of(design: Design) -> dict[str, Any]:
    protocol = design.protocol
    phrases = {
        key: filled_in(phrase, protocol) if isinstance(phrase, str) else phrase
        for key, phrase in phrases_in(protocol.language).items()
    }
    texts = {"consent": protocol.consent, "instructions": protocol.instructions, "debrief": protocol.debrief}
    return phrases | {key: Markup(MARKDOWN.render(filled_in(text, protocol))) for key, text in texts.items()}
