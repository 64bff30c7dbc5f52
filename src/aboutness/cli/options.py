"""Arguments that several commands share."""

import argparse

from aboutness.parallel import Workers
from aboutness.sources import Inputs, Network


def add_inputs(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "inputs",
        nargs="+",
        metavar="INPUT",
        help="an HTML file, folder, URL, sitemap, list of URLs, WARC or JSON Lines file, or - for standard input",
    )
    add = add_paths(parser).add_argument
    add("--crawl", action="store_true", help="follow links on the site, under the folder of the URL")
    add("--max-pages", type=int, metavar="N", help="fetch at most N pages (default: 10000 in a crawl)")
    add("--max-depth", type=int, metavar="N", help="follow at most N links from the URL")
    add("--restart", action="store_true", help="fetch everything again instead of resuming an interrupted run")
    add("--render", action="store_true", help="run each page's scripts in Chromium first")
    add_network(parser)


def add_paths(parser: argparse.ArgumentParser) -> argparse._ArgumentGroup:
    group = parser.add_argument_group("which pages are read")
    add = group.add_argument
    add("--exclude", action="append", default=[], metavar="GLOB", help="leave out these paths (repeatable)")
    add("--include", action="append", default=[], metavar="GLOB", help="read only these paths (repeatable)")
    return group


def inputs_from(arguments: argparse.Namespace) -> Inputs:
    return Inputs(
        tuple(arguments.inputs),
        exclude=tuple(arguments.exclude),
        include=tuple(arguments.include),
        crawl=arguments.crawl,
        max_pages=arguments.max_pages,
        max_depth=arguments.max_depth,
        restart=arguments.restart,
        render=arguments.render,
        network=network_from(arguments),
    )


def add_network(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("how addresses are fetched").add_argument
    add("--rate", type=float, metavar="N", help="requests a second to each host; 0 lifts the limit (default: 4)")
    add("--timeout", type=float, default=Network().timeout, metavar="SECONDS", help="for each request (default: 30)")
    add("--header", action="append", default=[], metavar="'NAME: VALUE'", help="send to the hosts that you named")
    add("--proxy", metavar="URL", help="an HTTP proxy (default: the system's, such as HTTPS_PROXY)")
    add("--ignore-robots", action="store_true", help="disregard robots.txt on the hosts that you named")


def network_from(arguments: argparse.Namespace) -> Network:
    parts = (header.partition(":") for header in arguments.header)
    headers = tuple((name.strip() if colon else "", value.strip()) for name, colon, value in parts)
    return Network(arguments.rate, arguments.timeout, headers, arguments.proxy, arguments.ignore_robots)


def add_workers(parser: argparse.ArgumentParser) -> None:
    group = parser.add_argument_group("where the work runs")
    group.add_argument("--workers", type=int, metavar="N", help="local processes (default: one a core)")
    group.add_argument("--scheduler", metavar="ADDRESS", help="a Dask scheduler to run on instead")


def workers_from(arguments: argparse.Namespace) -> Workers:
    return Workers(arguments.workers, arguments.scheduler)
