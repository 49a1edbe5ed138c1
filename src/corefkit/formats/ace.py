"""Reading ACE's APF XML: entities whose mentions have an extent and a head.

Doddington et al. (2004), "The Automatic Content Extraction (ACE) Program". Offsets are inclusive,
and count the characters of the `.sgm` file beside the annotation once its tags are taken out.
"""

from __future__ import annotations

import html
import re
import warnings
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PureWindowsPath
from typing import NamedTuple
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from corefkit.document import Document, Entity, Kind, Mention
from corefkit.errors import CorefkitWarning, InputError
from corefkit.formats.folders import companion
from corefkit.formats.source import Source
from corefkit.formats.stand_off import offset_readings
from corefkit.formats.tokens import in_text_order
from corefkit.text.decoding import read_text

_KINDS: dict[str, Kind] = {"NAM": "name", "NOM": "nominal", "PRO": "pronoun"}
_OFFSET = re.compile(r"\s*[0-9]{1,7}\s*")


class _Quote(NamedTuple):
    start: int
    end: int
    text: str


def read(pieces: Iterable[str], name: str) -> Iterator[Document]:
    """The documents of an APF file. Relations, events, times and values are not read."""
    root = _parse_xml("".join(pieces), name)
    text = _source_text(root, name)
    for element in root.iter("document"):
        skipped = {child.tag for child in element} - {"entity"}
        source = Source(
            "ace",
            name,
            id=element.get("DOCID"),
            uninterpreted=("relations, events, times and values",) if skipped else (),
        )
        yield _document(element, text, source)


def _parse_xml(xml: str, name: str) -> Element:
    try:
        root: Element = fromstring(xml.lstrip())
    except DefusedXmlException:
        raise InputError(
            "the file declares XML entities, whose expansion is refused. Remove its <!ENTITY>s",
            path=name,
        ) from None
    except ParseError as error:
        cause = str(error).partition(":")[0]
        raise InputError(
            f"this is not well-formed XML ({cause}). Mend it", path=name, line=error.position[0]
        ) from None
    if root.tag != "source_file" or root.find("document") is None:
        raise InputError("APF has a <document> in a <source_file>. Check the format", path=name)
    return root


def _source_text(root: Element, name: str) -> str | None:
    """Only files beside the annotation are opened, whatever path its URI holds."""
    expected = companion(Path(name), "ace")
    named = Path(name).parent / PureWindowsPath(root.get("URI", "")).name
    for path in (expected, named):
        if path and path.is_file():
            return re.sub(r"<[^<>]*>", "", read_text(path))
    warnings.warn(
        f"{name}: {expected} is missing, so the text has only the mentions, with spaces between",
        CorefkitWarning,
        stacklevel=2,
    )
    return None


def _document(element: Element, text: str | None, source: Source) -> Document:
    quotes = {
        (mention, part): _quote(mention, part, source)
        for mention in element.iter("entity_mention")
        for part in ("extent", "head")
        if part == "extent" or mention.find(part) is not None
    }
    text = _from_quotes(quotes.values()) if text is None else text
    locate = _fitting_reading(list(quotes.values()), text, source)
    spans = {key: (locate(quote.start), locate(quote.end)) for key, quote in quotes.items()}
    entities = []
    for number, entity in enumerate(element.iter("entity")):
        mentions = []
        for mention in entity.iter("entity_mention"):
            (start, end), head = spans[mention, "extent"], spans.get((mention, "head"))
            kind = _KINDS.get(mention.get("TYPE", "")[:3])
            extra = _other_attributes(mention, "TYPE" if kind else "")
            found = Mention(start, end, text[start:end], head, kind, minimal=head, extra=extra)
            mentions.append(found)
        if mentions:
            label = entity.get("TYPE") or entity.findtext("entity_type", "").strip() or None
            extra = _other_attributes(entity, "TYPE")
            name = entity.get("ID", number)
            entities.append(Entity(name, in_text_order(mentions), None, label, extra))
    return Document(text, tuple(entities), source.id, source=source)


def _other_attributes(element: Element, read_already: str) -> dict[str, str]:
    return {key: value for key, value in element.items() if key not in ("ID", read_already)}


def _quote(mention: Element, part: str, source: Source) -> _Quote:
    charseq = mention.find(f"{part}/charseq")
    if charseq is not None:
        # Before 2004, the offsets were elements.
        start = charseq.get("START") or charseq.findtext("start", "")
        end = charseq.get("END") or charseq.findtext("end", "")
        if _OFFSET.fullmatch(start) and _OFFSET.fullmatch(end) and int(start) <= int(end):
            quoted = charseq.text or ""
            return _Quote(int(start), int(end) + 1, quoted if quoted.strip() else "")
    raise source.error(
        f'the {part} of mention {mention.get("ID")} needs a <charseq START="…" END="…"> with '
        "offsets in order and under ten million. Add or mend it"
    )


def _from_quotes(quotes: Iterable[_Quote]) -> str:
    characters: list[str] = []
    for start, end, quoted in quotes:
        characters += " " * (end - len(characters))
        # Offsets count "&amp;" as five characters, and XML has made it one.
        spelled = quoted if len(quoted) == end - start else quoted.replace("&", "&amp;")
        characters[start:end] = spelled[: end - start].ljust(end - start)
    return "".join(characters)


def _fitting_reading(quotes: list[_Quote], text: str, source: Source) -> Callable[[int], int]:
    def fits(quote: _Quote, locate: Callable[[int], int]) -> bool:
        found = html.unescape(text[locate(quote.start) : locate(quote.end)]).split()
        within = locate(quote.end) <= len(text)
        return within and (not quote.text or found == html.unescape(quote.text).split())

    for locate in offset_readings(text):
        if all(fits(quote, locate) for quote in quotes):
            return locate
    start, end, quoted = next(quote for quote in quotes if not fits(quote, int))
    raise source.error(
        f"offsets {start} to {end - 1} of the text hold {text[start:end]!r:.40}, not "
        f"{quoted!r:.40}. Put the .sgm file that was annotated beside this one"
    )
