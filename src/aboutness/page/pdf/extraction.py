"""A script that takes a PDF file on its standard input, and prints its title, date and pages, or its fault, as JSON."""

import json
import sys

import pypdfium2


def extract(data: bytes, most_pages: int, longest_text: int) -> dict[str, object]:
    try:
        document = pypdfium2.PdfDocument(data)
        if len(document) > most_pages:
            return {"fault": "pages"}
        pages, length = [], 0
        for page in document:
            text = page.get_textpage()
            if (length := length + text.count_chars()) > longest_text:
                return {"fault": "text"}
            pages.append(text.get_text_range())
            page.close()
        title, created = map(document.get_metadata_value, ("Title", "CreationDate"))
        return {"title": title, "created": created, "pages": pages}
    except pypdfium2.PdfiumError as error:
        is_locked = error.err_code in (pypdfium2.raw.FPDF_ERR_PASSWORD, pypdfium2.raw.FPDF_ERR_SECURITY)
        return {"fault": "encrypted" if is_locked else "damaged"}


if __name__ == "__main__":
    most_pages, longest_text, most_memory = map(int, sys.argv[1:])
    if sys.platform == "linux":  # Other systems have no such limit, or ignore it.
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (most_memory, resource.getrlimit(resource.RLIMIT_DATA)[1]))
    print(json.dumps(extract(sys.stdin.buffer.read(), most_pages, longest_text)))
