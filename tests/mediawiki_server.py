"""A small wiki on loopback, which answers in the shapes of Wikipedia's recorded replies (JSON format 1).

with serve(Wiki({"Tarn Mill": Entry("Tarn Mill is a [[windmill]].")}).routes()) as site:
    read_topics(Topics("titles.txt", contact="me@example.org", wiki=site.url))
"""

import json
import re
from dataclasses import dataclass, field
from html import escape
from urllib.parse import parse_qsl, quote

from loopback import Reply

LICENCE = {"url": "https://creativecommons.org/licenses/by-sa/4.0/deed.en", "text": "CC BY-SA 4.0"}
NAMESPACES = {"Talk": 1, "Portal": 100, "Category": 14, "Kategorie": 14}


@dataclass
class Entry:
    lead: str = ""
    """With [[double brackets]] around its links."""
    links: list[str] = field(default_factory=list)
    redirect: str | None = None
    disambiguation: bool = False
    members: list[str] = field(default_factory=list)
    earlier_lead: str = ""
    """Of the revision whose number is one less."""
    body: str = "<p>Later matters.</p>"


def json_reply(body, status=200, **headers):
    return Reply(json.dumps(body), status, {"Content-Type": "application/json; charset=utf-8"} | headers)


def api_error(code, info="", **headers):
    """The API gives its errors with status 200."""
    return json_reply({"error": {"code": code, "info": info, "*": "See api.php"}, "servedby": "mw1"}, **headers)


def html_path(revision):
    return f"/w/rest.php/v1/revision/{revision}/html"


def rendered(lead, entry):
    lead = escape(lead).replace("\n", "</p><p>")
    lead = re.sub(r"\[\[(.+?)]]", r'<a rel="mw:WikiLink" href="./\1" title="\1">\1</a>', lead)
    links = "".join(f'<li><a rel="mw:ExtLink" href="{escape(link)}">link</a></li>' for link in entry.links)
    return (
        '<section data-mw-section-id="0"><table class="infobox"><tr><td><p>Box</p></td></tr></table>'
        f'<p>{lead}<sup class="mw-ref reference"><a href="./X#cite_note-1">[1]</a></sup></p></section>'
        f'<section data-mw-section-id="1"><h2>History</h2>{entry.body}<ul>{links}</ul></section>'
    )


def namespace(title):
    return NAMESPACES.get(title.partition(":")[0], 0)


@dataclass
class Wiki:
    """The nth entry has page id n and revision 100 n."""

    entries: dict[str, Entry]
    language: str = "en"
    most: int = 500
    """Pages or members in one reply."""

    def __call__(self, request):
        asked = request.query | dict(parse_qsl(request.body.decode()))
        assert asked["format"] == "json"
        assert asked["action"] == "query", "the robot policy allows no HTML through the Action API"
        return json_reply(self.members(asked) if "list" in asked else self.pages(asked))

    def number(self, title):
        return list(self.entries).index(title) + 1

    def title(self, number):
        return dict(enumerate(self.entries, 1)).get(number)

    def routes(self, *first_replies):
        """The Action API, which gives the `first_replies` before its own, and the HTML of each revision."""
        routes = {"/w/api.php": [*first_replies, self]}
        for number, entry in enumerate(self.entries.values(), 1):
            for revision, lead in ((100 * number, entry.lead), (100 * number - 1, entry.earlier_lead)):
                routes[html_path(revision)] = rendered(lead, entry)
        return routes

    def members(self, asked):
        titles = self.entries.get(asked["cmtitle"], Entry()).members
        start = int(asked.get("cmcontinue", "page|0").partition("|")[2])
        end = start + min(self.most, int(asked.get("cmlimit", 10)))
        body = {"query": {"categorymembers": [{"ns": namespace(title), "title": title} for title in titles[start:end]]}}
        return body | ({"continue": {"cmcontinue": f"page|{end}", "continue": "-||"}} if titles[end:] else {})

    def pages(self, asked):
        query = {"pages": {}}
        titles = self.resolve(asked, query)
        start = int(asked.get("ppcontinue", 0))
        for place, title in enumerate(titles):
            page = {"ns": namespace(title), "title": title}
            if title not in self.entries:
                query["pages"][str(-1 - place)] = page | {"missing": ""}
                continue
            # A continued request repeats only the properties that were not finished.
            page |= {"pageid": self.number(title)} | ({} if start else self.properties(title, asked))
            if self.entries[title].disambiguation and start <= place < start + self.most:
                page["pageprops"] = {"disambiguation": ""}
            query["pages"][str(page["pageid"])] = page
        if not start and asked.get("siprop") == "rightsinfo":
            query["rightsinfo"] = LICENCE
        more = {"continue": {"ppcontinue": str(start + self.most), "continue": "||revisions|info"}}
        return {"query": query} | (more if titles[start + self.most :] else {"batchcomplete": ""})

    def resolve(self, asked, query):
        if "titles" not in asked:
            number = int(asked["pageids"]) if "pageids" in asked else round(int(asked["revids"]) / 100)
            return list(filter(None, [self.title(number)]))
        titles = []
        for written in asked["titles"].split("|"):
            if (title := written[0].upper() + written[1:]) != written:
                query.setdefault("normalized", []).append({"from": written, "to": title})
            if "redirects" in asked and (target := self.entries.get(title, Entry()).redirect):
                query.setdefault("redirects", []).append({"from": title, "to": target})
                title = target
            titles.append(title)
        assert len(titles) <= 50, "the API takes at most 50 titles at once"
        return list(dict.fromkeys(titles))

    def properties(self, title, asked):
        return {
            "revisions": [{"revid": int(asked.get("revids", 100 * self.number(title))), "parentid": 1}],
            "fullurl": f"https://wiki.example/wiki/{quote(title.replace(' ', '_'))}",
            "pagelanguage": self.language,
        }
