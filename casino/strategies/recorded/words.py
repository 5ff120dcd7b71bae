"""The words in which people record shoes, as parts of regular expressions. All are matched in any case.

Every repeat here is possessive or bounded, so matching takes time in proportion to the text.
"""

from casino.strategies.winner_words import BANKER, PLAYER

WINS = "[ _-]?(?:wins?|won|[赢贏胜]|の?勝[ち利]?|승리?)"
# These say more about a hand, but not who won it.
SIDE_NOTE = (
    f"(?:(?:{BANKER}|{PLAYER}|both|[bp双雙])[ _-]?)?(?:pairs?|[对對]子?|ペア|페어)|natural|[天例]牌|ナチュラル|내추럴"
)
SEPARATORS = r"""\s,;:.|/\\_=+>→、。・·•–—\-"""
QUOTES = "\"'“”‘’「」"

_SHOE = "shoe|sabot|牌?靴|シュー|슈"
_HAND = "hand|round|game|coup|deal|no|[局手铺鋪]|ハンド|ゲーム|ラウンド|핸드|게임|라운드"
_NUMBER = r"[ _]?(?:no\.?|number|[#№])? ?[0-9]{1,12}+"
SHOE_LABEL = f"(?:{_SHOE}){_NUMBER}|[第제]? ?[0-9一二三四五六七八九十]{{1,6}}+ ?(?:번째? ?)?(?:{_SHOE})目?"
HAND_LABEL = f"(?:{_HAND}|h){_NUMBER}|[第제]? ?[0-9]{{1,6}}+ ?(?:[局手铺鋪把回]目?|회차?|판)"
# A line that holds only this is a heading, wherever it stands.
OTHER_HEADING = f"(?:day|session|table|visit|trip|set){_NUMBER}:?|(?:{_SHOE}) [a-z]:?"
NEW_SHOE = f"(?:new|next|end of) (?:{_SHOE})|(?:re)?shuffled?|[新换換]靴|洗牌|シャッフル|셔플"
TOTALS = r"(?:totals?|sum|summary|counts?)\b|[合总總共][计計]|합계"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}+\.?"
DATE = (
    "[0-9]{1,4}+[-/.][0-9]{1,2}+[-/.][0-9]{1,4}+(?:T(?=[0-9]{2}:))?|[0-9]{1,2}+/[0-9]{1,2}+"
    "|(?:[0-9]{4}[年년] ?)?[0-9]{1,2}+[月월] ?[0-9]{1,2}+[日일号號]"
    f"|(?:[0-9]{{1,2}}+ {_MONTH}|{_MONTH} [0-9]{{1,2}}+(?![0-9]))(?:,? [0-9]{{4}})?"
    r"|[0-9]{1,2}+:[0-9]{2}(?::[0-9]{2}(?:\.[0-9]{1,9}+)?)?(?:z| ?[ap]m)?"
)

# These match the whole heading of a table's column.
_NUMBERED = r"(?:[ _-]?(?:number|num|nr|no\.?|id|idx|index|name|#|[号號数數]|[编編][号號]|番号|번호))?"
WINNER_HEADING = (
    "(?:(?:hand|game|round)[ _]?)?(?:winners?|results?|outcomes?|decisions?)|who won|winning[ _](?:side|hand)"
    "|[结結]果|[赢贏]家|[胜勝][者方负負敗]|出目|결과|승자"
)
SHOE_HEADING = f"(?:{_SHOE}){_NUMBERED}"
HAND_HEADING = f"(?:shoe_)?(?:{_HAND}){_NUMBERED}|#|[序编編][号號]|番号|回数|번호|회차"
# These tell shoes apart if no column is headed as the shoe's.
SESSION_HEADING = f"(?:session|set|game){_NUMBERED}"
DAY_HEADING = f"(?:date|day|visit|trip){_NUMBERED}|日期|日付|날짜"
TABLE_HEADING = f"(?:table|[桌台]|テーブル|테이블){_NUMBERED}"
STREAK_HEADING = "streak(?:[ _]length)?|(?:run[ _])?length|run|count|[连連][数數续續続]|연속"
SEQUENCE_HEADING = f"{WINNER_HEADING}|(?:{_SHOE})s?|hands|sequence|road|路[单單]"
BET_HEADING = "bet|wager|played|backed|pick|predict|guess|side|next|[下投]注|[预預予][测測想]|ベット|베팅|배팅|예측"
