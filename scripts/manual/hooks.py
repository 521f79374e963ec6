"""MkDocs calls these. They fail the build on any link to a missing page, file or heading."""

import re
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urldefrag

CODE_WITH_BAR = re.compile(r"`[^`\n]*`")


def on_page_markdown(markdown: str, **_: Any) -> str:
    """GitHub needs a bar in a table's code to be escaped, and MkDocs would show the backslash."""
    return CODE_WITH_BAR.sub(lambda code: code[0].replace("\\|", "|"), markdown)


def is_broken(page: Path, link: str) -> bool:
    path, heading = urldefrag(link)
    target = page.parent / unquote(path) if path else page
    return not target.exists() or (heading != "" and f'id="{heading}"' not in target.read_text())


def on_post_build(config: Any) -> None:
    site = Path(config["site_dir"])
    pages = [page for page in site.rglob("*.html") if page.name != "404.html"]
    broken = [
        f"{page.relative_to(site)}: {link}"
        for page in pages
        for link in set(re.findall(r'(?:href|src)="([^":]+)"', page.read_text()))
        if is_broken(page, link)
    ]
    if broken:
        raise SystemExit("These links are broken:\n" + "\n".join(broken))
