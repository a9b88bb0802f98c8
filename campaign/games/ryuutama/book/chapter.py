"""The book's chapter on the route: each journey, drawn as strips of landscape."""

from collections.abc import Iterator

from django.core.paginator import Paginator
from django.utils.safestring import SafeString

from campaign.exchange.book.chapters import around, render
from campaign.exchange.book.editions import Edition
from campaign.games.ryuutama.book import route, strips

JOURNEYS_A_PAGE = 12


def write(edition: Edition, page: str | None) -> Iterator[str]:
    def drawn(strip: strips.Strip) -> SafeString:
        svg = render(edition, "games/ryuutama/_book_strip.html", strip=strip)
        return SafeString(edition.drawing(svg, "core/_scenery.html"))

    def told(journey: route.Travelled) -> str:
        pictures = [(strip, drawn(strip)) for strip in strips.draw(journey)]
        return render(edition, "games/ryuutama/_book_journey.html", journey=journey, strips=pictures)

    if journeys := route.travelled(edition.book.viewer):
        shown = Paginator(journeys, len(journeys) if edition.whole else JOURNEYS_A_PAGE).get_page(page)
        yield from around(edition, "games/ryuutama/_book_route.html", map(told, shown), shown=shown)
