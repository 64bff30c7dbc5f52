"""Writes small PDF files, object by object."""

import textwrap
import zlib

_LOCK = b"/Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O <%b> /U <%b> >> /ID [<00> <00>]" % (b"ab" * 32, b"cd" * 32)


def printed(*paragraphs):
    """The lines of a page that is 70 characters wide."""
    return [line for paragraph in paragraphs for line in textwrap.wrap(paragraph, 70, break_on_hyphens=False)]


def pdf(*pages, title="", locked=False):
    """A page is its lines of text, or the bytes of its content stream."""
    kids = b" ".join(b"%d 0 R" % (5 + 2 * number) for number in range(len(pages)))
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [%b] /Count %d >>" % (kids, len(pages)),
        b"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica /Encoding /WinAnsiEncoding >>",
        b"<< /Title %b >>" % _string(title),
    ]
    for page in pages:
        stream = zlib.compress(page if isinstance(page, bytes) else _content(page))
        objects += [
            b"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> "
            b"/Contents %d 0 R >>" % (len(objects) + 2),
            b"<< /Length %d /Filter /FlateDecode >>\nstream\n%b\nendstream" % (len(stream), stream),
        ]
    data, table = bytearray(b"%PDF-1.4\n"), b"0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    size = len(objects) + 1
    trailer = b"<< /Size %d /Root 1 0 R /Info 4 0 R %b >>" % (size, _LOCK * locked)
    return b"%bxref\n0 %d\n%btrailer\n%b\nstartxref\n%d\n%%%%EOF\n" % (data, size, table, trailer, len(data))


def _content(lines):
    return b"BT /F 10 Tf 12 TL 50 800 Td %b ET" % b" ".join(_string(line) + b" '" for line in lines)


def _string(text):
    return b"<%b>" % text.encode("cp1252", "replace").hex().encode()
