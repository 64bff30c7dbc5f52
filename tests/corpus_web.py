"""The example pages as a small web on loopback, with a search engine and an archive that answer as the real ones do."""

import json
import re
from collections import Counter
from datetime import UTC, datetime
from email.utils import format_datetime
from itertools import chain, repeat
from pathlib import Path

from loopback import Reply, redirect

from aboutness import CorpusSettings

PAGES = {
    f"/{path.stem}": re.sub(r"<link [^>]*>", "", path.read_text(encoding="utf-8"))
    for path in sorted((Path(__file__).parents[1] / "examples" / "corpus" / "pages").iterdir())
}

# For the tests of fetching and storing: each page that has a nugget's words is a source, however weak its evidence.
EVERY_PAGE = CorpusSettings(assignment="optimal", least_evidence=0)


def json_reply(body, status=200, **headers):
    return Reply(json.dumps(body), status, {"Content-Type": "application/json"} | headers)


def files_of(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def matching(site, query):
    """The pages that have the query's first word, which is the topic, by how many of the others they have."""
    topic, *others = query.lower().split()
    scores = Counter(
        {path: sum(word in html.lower() for word in others) for path, html in PAGES.items() if topic in html.lower()}
    )
    return [site.url + path for path, _ in scores.most_common()]


def searxng(site, page_size=4, suspended=()):
    """Hits come from the engine "one". The `suspended` ones are named in every reply, with a message that changes."""
    messages = chain(["too many requests"], repeat("Suspended: too many requests"))

    def answer(request):
        assert request.query["format"] == "json"
        start = (int(request.query["pageno"]) - 1) * page_size
        urls = matching(site, request.query["q"])[start : start + page_size]
        results = [{"url": url, "title": "A title", "content": "A snippet", "engines": ["one"]} for url in urls]
        results = [] if "one" in suspended else results + [{"url": None}] * bool(results)
        return json_reply({"results": results, "unresponsive_engines": [[name, next(messages)] for name in suspended]})

    return answer


def brave_error(status, code, detail="", **headers):
    return json_reply(
        {"type": "ErrorResponse", "error": {"status": status, "code": code, "detail": detail}}, status, **headers
    )


def brave(site, key):
    def answer(request):
        asked, token = request.query, request.headers["X-Subscription-Token"]
        if request.headers["Accept"] not in ("application/json", "*/*"):
            return brave_error(422, "VALIDATION")
        if token != key:
            return brave_error(422, "SUBSCRIPTION_TOKEN_INVALID", f"The token {token} is invalid")
        count, offset = int(asked["count"]), int(asked["offset"])
        if not (1 <= count <= 20 and 0 <= offset <= 9 and len(asked["q"]) <= 400 and len(asked["q"].split()) <= 50):
            return brave_error(422, "VALIDATION")
        urls = matching(site, asked["q"])
        results = [
            {"url": url, "title": "A title", "description": "A snippet"} for url in urls[offset * count :][:count]
        ]
        body = {"query": {"more_results_available": len(urls) > (offset + 1) * count}}
        return json_reply(
            body | ({"web": {"results": results}} if results else {}), **{"X-RateLimit-Remaining": "49, 900"}
        )

    return answer


def save_page_now(errors):
    """`errors` maps a word of an address to the error that its job ends in."""
    polled = set()

    def answer(request):
        if request.headers["Authorization"] != "LOW access:secret":
            return json_reply({"message": "You need to be logged in, and secret is wrong"}, 401)
        if request.path == "/save":
            return json_reply({"job_id": next((word for word in errors if word.encode() in request.body), "good")})
        if (job := request.path.removeprefix("/save/status/")) not in polled:
            polled.add(job)
            return json_reply({"status": "pending"})
        return json_reply({"status": "error", "status_ext": errors[job]} if job in errors else {"status": "success"})

    return answer


def wayback(captures):
    """`captures` maps an address to its captures: a timestamp, and a page or an HTTP status."""

    def answer(request):
        if request.path == "/cdx/search/cdx":
            asked = request.query
            stamps = [
                stamp
                for stamp, page in sorted(captures.get(asked["url"], {}).items())
                if isinstance(page, str) and asked.get("from", "0") <= stamp <= asked.get("to", "9")
            ]
            limit = int(asked["limit"])
            stamps = stamps[limit:] if limit < 0 else stamps[:limit]
            return json_reply([["timestamp"], *([stamp] for stamp in stamps)] if stamps else [])
        found = re.fullmatch(r"/web/(\d{14})id_/(.+)", request.target)
        if not found or found[2] not in captures:
            return Reply("Not in the archive", 404)
        stamp, url = found.groups()
        nearest = min(captures[url], key=lambda each: abs(int(each) - int(stamp)))
        if nearest != stamp:
            return redirect(f"/web/{nearest}id_/{url}")
        date = datetime.strptime(stamp, "%Y%m%d%H%M%S").replace(tzinfo=UTC)
        page, headers = captures[url][stamp], {"Memento-Datetime": format_datetime(date, usegmt=True)}
        return Reply(page, 200, headers) if isinstance(page, str) else Reply("An error", page, headers)

    return answer
