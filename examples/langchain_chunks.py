"""Chunks for retrieval that each make sense alone, cut where a LangChain text splitter cuts.

pip install langchain-text-splitters
python examples/langchain_chunks.py report.txt
"""

import sys
from pathlib import Path

from langchain_core.documents import Document as LangChainDocument
from langchain_text_splitters import RecursiveCharacterTextSplitter, TextSplitter

import corefkit


def split_resolved(document: corefkit.Document, splitter: TextSplitter) -> list[LangChainDocument]:
    """Split the original text, then rewrite each piece with what the whole document shows.

    The splitter needs `add_start_index=True`.
    """
    spans = []
    for piece in splitter.create_documents([document.text]):
        start = piece.metadata["start_index"]
        if start < 0:
            # LangChain loses its place when a splitter counts tokens instead of characters.
            start = document.text.index(piece.page_content, spans[-1][0] + 1 if spans else 0)
        spans.append((start, start + len(piece.page_content)))
    return [
        LangChainDocument(
            chunk.text,
            metadata={
                "start_index": chunk.start,
                "end_index": chunk.end,
                "entities": [entity.name for entity in chunk.entities if entity.name],
            },
        )
        for chunk in document.chunks(spans, descriptions=True, once_per="chunk")
    ]


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    resolved = corefkit.resolve(Path(sys.argv[1]).read_text(encoding="utf-8-sig"))
    by_size = RecursiveCharacterTextSplitter(chunk_size=500, chunk_overlap=50, add_start_index=True)
    for result in split_resolved(resolved, by_size):
        print(result.metadata, result.page_content, sep="\n", end="\n\n")
