"""Print each record of a WARC as warcio reads it; fail unless its digests hold."""

import sys

from warcio.archiveiterator import ArchiveIterator

sys.stdout.reconfigure(encoding="utf-8")
with open(sys.argv[1], "rb") as archive:
    for record in ArchiveIterator(archive, check_digests="raise"):
        payload = record.content_stream().read().decode()
        if not record.digest_checker.passed:
            sys.exit(f"a {record.rec_type} record has no digest that holds")
        status = record.http_headers.get_statuscode() if record.http_headers else "-"
        print(record.rec_type, record.rec_headers.get_header("WARC-Target-URI"), status, payload)
