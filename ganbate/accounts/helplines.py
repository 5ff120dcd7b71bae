"""Independent help for each language other than English.

Each entry comes from a stored copy of the source above it, and no number has been dialled. No source was found for
mainland China.
"""

from typing import NamedTuple

from django.utils.translation import gettext_noop


class Helpline(NamedTuple):
    name: str
    contact: str
    url: str


def _phone(name: str, number: str) -> Helpline:
    return Helpline(name, number, f"tel:{''.join(filter(str.isdigit, number))}")


# https://www.webnewswire.com/2024/03/24/hong-kong-ping-wo-fund-holds-anti-gambling-get-set-go-carnival-with-photos/
_HONG_KONG = _phone(gettext_noop("Hong Kong’s gambling counselling hotline, from the Ping Wo Fund"), "183 4633")
# http://www.ias.gov.mo/wp-content/themes/ias/en/aboutus/departments/hotline_ias.htm (undated)
# Translators: The centre's own name is 志毅軒.
_MACAU = _phone(gettext_noop("Macau’s problem gambling hotline, at the Resilience Centre"), "2832 3998")
# https://www.straitstimes.com/opinion/forum/forum-campaign-coming-to-raise-awareness-of-problem-gambling (2022)
_SINGAPORE = _phone(gettext_noop("Singapore’s National Council on Problem Gambling"), "1800-6-668-668")
# The source is the page of Taipei's health department that this entry links to (2020).
_TAIWAN = Helpline(
    # Translators: Its own name is 臺北市立聯合醫院松德院區博弈門診.
    gettext_noop("The gambling clinic of Taipei City Hospital, Songde Branch"),
    "mental-health.gov.taipei",
    "https://mental-health.gov.taipei/News_Content.aspx?n=7496ABB6D8F96898&sms=6E3C235DABB63062&s=73C318C517075921",
)
# https://www.kawasaki-keiba.jp/news/post-64581/ and https://www.nishinippon.co.jp/nsp/keirin/article/404472/ (2018)
# Translators: Its own name is 公営競技ギャンブル依存症カウンセリングセンター.
_JAPAN = _phone(gettext_noop("Japan’s public racing addiction counselling centre (book on weekdays)"), "0120-321-153")
# https://www.kyeonggi.com/article/201910131091725 (2019)
_KOREA = _phone(gettext_noop("Korea’s problem gambling helpline"), "1336")

HELPLINES = {
    "zh-hans": (_HONG_KONG, _MACAU, _SINGAPORE),
    "zh-hant": (_HONG_KONG, _MACAU, _TAIWAN),
    "ja": (_JAPAN,),
    "ko": (_KOREA,),
}
