from typing import Any

from django import template

from casino.operations.staff import front_page
from casino.operations.staff.base import MAX_COUNTED
from casino.table import notice_board

register = template.Library()
register.simple_tag(front_page.front_page)
register.simple_tag(notice_board.shown_notice)


@register.simple_tag
def older_records_query(listing: Any) -> str:
    """Return the query that leads to older records, on the last page of a list that was too long to count in full."""
    if listing.result_count < MAX_COUNTED or listing.page_num < listing.paginator.num_pages:
        return ""
    return str(listing.get_query_string({"id__lt": list(listing.result_list)[-1].pk}))
