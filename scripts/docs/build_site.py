"""usage: build_site.py FOLDER. Builds the manual and the API reference into FOLDER/site.

Doxygen makes the reference from the public headers, and MkDocs makes the site from the pages. It
fails on a broken link or anchor, on a page that docs/README.md does not list, and on the name of a
C function that does not exist.
"""

import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from functools import cache
from html import unescape
from pathlib import Path
from urllib.parse import unquote, urlsplit
from xml.etree import ElementTree

HERE = Path(__file__).resolve().parent
PROJECT = HERE.parent.parent
INDEX = PROJECT / "docs/README.md"
LINK = re.compile(r"\[([^\]]*)\]\(([^)#:]+)(?:#[^)]*)?\)")


def copy_headers(folder: Path) -> None:
    """Each `//` paragraph outside a declaration becomes part of its file's description."""

    def describe_file(comment: re.Match[str]) -> str:
        if "." not in comment[0]:  # only a heading
            return comment[0]
        return "/// @file\n" + re.sub(r"(?m)^//", "///", comment[0])

    for header in (PROJECT / "include").rglob("*.h*"):
        text = re.sub(r"(?m)(?:^//(?: .*)?\n)+", describe_file, header.read_text("utf-8"))
        # Doxygen rejects a specialization for another library's namespace, which it has not seen.
        text = re.sub(r"(?ms)^template <[^\n]*\nstruct \w+::.*?^};", "", text)
        write(folder / header.relative_to(PROJECT), text)


def build_reference(folder: Path) -> dict[str, str]:
    """Gives the address, within the reference, of each name of the C API."""
    copy_headers(folder)
    shutil.copy(HERE / "reference.dox", folder)
    (folder / "pages").mkdir()
    subprocess.run(["doxygen", HERE / "Doxyfile"], cwd=folder, check=True)

    tags = ElementTree.parse(folder / "reference.tags")
    addresses = {
        member.findtext("name", ""): f"{member.findtext('anchorfile')}#{member.findtext('anchor')}"
        for member in tags.iterfind("compound[@kind='file']/member")
    }
    for compound in tags.iterfind("compound"):
        addresses[compound.findtext("name", "")] = compound.findtext("filename", "")
    return addresses


def for_site(page: Path, addresses: dict[str, str]) -> str:
    """A page with its C names linked to the reference, and its blocks' file names as titles."""
    reference = Path(os.path.relpath(PROJECT / "reference", page.parent)).as_posix()

    def link(found: re.Match[str]) -> str:
        name = found["name"]
        if name in addresses:
            return f"[{found[0]}]({reference}/{addresses[name]})"
        # The changelog may name what is gone, and a name that ends in `_` is a prefix.
        if name and re.fullmatch(r"dio_[a-z_]*[a-z]", name) and page.name != "CHANGELOG.md":
            sys.exit(f"{page.relative_to(PROJECT)}: the C API has no {name}")
        return found[0]

    blocks_links_and_names = r"(?ms)^```.*?^```|\[[^\]\n]*\]\(|`(?P<name>dio_\w+|\w+\.h)`"
    text = re.sub(blocks_links_and_names, link, page.read_text("utf-8"))
    return re.sub(r"(?m)^(```\w+) (\S+)$", r'\1 title="\2"', text)


def copy_pages(folder: Path, addresses: dict[str, str]) -> None:
    """Copies the pages, and every file that they lead to, in the layout of the checkout."""
    waiting = [PROJECT / "README.md", *(PROJECT / "docs").glob("*.md")]
    while waiting:
        source = waiting.pop()
        copy = folder / source.relative_to(PROJECT)
        if copy.exists() or not source.is_file():  # MkDocs reports a link to a missing file
            continue
        if source.suffix == ".md":
            write(copy, for_site(source, addresses))
            links = LINK.findall(source.read_text("utf-8"))
            waiting += [(source.parent / target).resolve() for _, target in links]
        else:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(source, copy)


def navigation() -> list[object]:
    """A section for each heading of the index, with the pages that begin its tables' rows."""
    sections: list[object] = [{"Overview": "README.md"}, {"Contents": "docs/README.md"}]
    for section in INDEX.read_text("utf-8").split("\n## ")[1:]:
        pages = [
            {title.replace("`", ""): (INDEX.parent / to).resolve().relative_to(PROJECT).as_posix()}
            for title, to in re.findall(rf"(?m)^\| {LINK.pattern}", section)
        ]
        sections.append({section.partition("\n")[0]: pages})
    return [*sections, {"API reference": "reference/index.html"}]


def broken_links(site: Path) -> Iterator[str]:
    """Checks the finished HTML, since MkDocs does not look inside the reference."""

    @cache
    def anchors(page: Path) -> set[str]:
        return set(re.findall(r'\s(?:id|name)="([^"]*)"', page.read_text("utf-8")))

    @cache
    def leads_somewhere(folder: Path, address: str) -> bool:
        parts = urlsplit(unescape(address))
        if parts.scheme:
            return True
        target = Path(os.path.normpath(folder / unquote(parts.path)))
        # Doxygen links to some headings of its own that it then leaves out.
        to_anchor = parts.fragment and not re.fullmatch("index_.|nested-classes", parts.fragment)
        return target.exists() and (not to_anchor or parts.fragment in anchors(target))

    for page in site.rglob("*.html"):
        for address in set(re.findall(r'\s(?:href|src)="([^"]+)"', page.read_text("utf-8"))):
            if not leads_somewhere(page.parent, re.sub("^#", f"{page.name}#", address)):
                yield f"{page.relative_to(site)}: broken link to {address}"


def write(file: Path, text: str) -> None:
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text, "utf-8")


def main(folder: Path) -> None:
    for product in ("include", "pages"):
        shutil.rmtree(folder / product, ignore_errors=True)
    copy_pages(folder / "pages", build_reference(folder))
    shutil.copy(HERE / "wide.css", folder / "pages")

    settings = {
        "INHERIT": str(HERE / "mkdocs.yml"),
        "docs_dir": "pages",
        "site_dir": "site",
        "nav": navigation(),
    }
    write(folder / "mkdocs.yml", json.dumps(settings))
    subprocess.run(["mkdocs", "build"], cwd=folder, check=True)

    (folder / "site/404.html").unlink()  # Its links assume that the site is a server's root.
    if broken := sorted(broken_links(folder / "site")):
        sys.exit("\n".join(broken))
    print(folder / "site/index.html")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    try:
        main(Path(sys.argv[1]).resolve())
    except subprocess.CalledProcessError as error:
        sys.exit(f"{error.cmd[0]} failed")
