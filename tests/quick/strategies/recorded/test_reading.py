import random

import pytest

from casino.strategies.recorded.findings import MAX_BYTES, MAX_SHOES, Findings, UnansweredError
from casino.strategies.recorded.reading import check_size, reading_steps, text_of_file
from ganbate.refusals import RefusalError


def read(text, **answers):
    found = Findings(answers)
    list(reading_steps(text, found))
    assert found.hands == sum(map(len, found.shoes))
    return found


LAYOUTS = {
    "ppbt bpb\nBPPP\n": "PPBTBPB BPPP",
    "\ufeffB P T\r\nP P\rB-B/P|T;b": "BPT PP BBPTB",
    "ＢＰ\u3000Ｔ，Ｂ\xa0Ｐ\u200b": "BPTBP",
    "B\tP\tT\nP\tB\n": "BPT PB",
    "1,P,B,B,T\n2,B,P,P\n": "PBBT BPP",
    "1,P,B,B\n2,B,P,P\n3,T,B,B": "PBB BPP TBB",
    "1. BPB\n2) ppb\n#3 TB\n4: B P\n5BP": "BPB PPB TB BP BP",
    '"1","B","P"\n"2","T","B","B"\n': "BP TBB",
    "P,B,T,E,B,B,P,E,END": "PBT BBP",
    "P,B,\nT,E,B,\nB,E\nEND\n": "PBT BB",
    "PBTEBBPE": "PBT BBP",
    "BPB\nPPB\nEND": "BPB PPB",
    '0["P", "T"]1["B", "B", "P"]\n': "PT BBP",
    '[\n [\n  "B",\n  "P"\n ],\n [\n  "Tie"\n ]\n]': "BP T",
    '["BPB", "PP"]': "BPB PP",
    "P2 B1 T1 P3": "PPBTPPP",
    "b2p1t1b3\nBx2, P×3, T(2), B": "BBPTBBB BBPPPTTB",
    "3B 1P 2B\n2 x P, 1 x B": "BBBPBB PPB",
    "B 2 P 3": "BBPPP",
    "B2\nP1\nB3": "BBPBBB",
    "B,2\nP,1": "BBP",
    "庄2 闲1": "BBP",
    "闲庄庄和\n閒、莊，和\n": "PBBT PBT",
    "庄赢 闲家 和局": "BPT",
    "バンカー、プレイヤー、タイ、引き分け、プレーヤーの勝ち": "BPTTP",
    "뱅커 플레이어 타이 뱅 플 무승부": "BPTBPT",
    "Banker, player, TIE\nPlayer wins, Banker won, banco": "BPT PBB",
    "Banker,Player,Tie\nPlayer,Banker": "BPT PB",
    "P\nB\nB\n\n\nT\nP\n": "PBB TP",
    "1. Banker\n2. Player\n1. Tie\n2. Banker": "BP TB",
    "Hand 1: B\nHand 2: P": "BP",
    "1. B 2. P 3. B": "BPB",
    "Shoe 1:\nBPB\nPPT\nShoe 2:\n\nBB\nP": "BPBPPT BBP",
    "Shoe 1: BPB\nShoe #2 - P P\nshoe 3,T,B": "BPB PP TB",
    "Shoe 1: BP\nMonday: PP": "BP PP",
    "Shoe 1: BP Shoe 2: PP": "BP PP",
    "第1靴：庄闲\n第二靴\n闲\n闲\nシュー3 BP\n슈 4: 뱅 플": "BP PP BP BP",
    "2025-03-01 BPB\n3/2/2025 21:30 PPB\n2025年3月3日 庄闲\n4 March 2025: TB": "BPB PPB BP TB",
    "2025-03-01\nBPB\nPP\n2025-03-02\nTB": "BPB PP TB",
    "My shoes, Macau\nB,P,B\nP,P,T\n\nThe next day\nB,B": "BPB PPT BB",
    "Monday: BPB\n# a slow dealer\nTuesday: PP\n-----\nBB": "BPB PP BB",
    "B* P^ T*^ B": "BPTB",
    "B(PP) P (bp, pp) B+BP Banker (Player pair) 庄 闲对 闲 natural": "BPBBBP",
    "Day 1\nBPB\nPP\nShoe B\nTB\nGame 2\nBB": "BPB PP TB BB",
    "Result\nB\nP": "BP",
    "No.;Winner\r\n1;Player\r\n2;Tie\r\n3;Banker\r\n": "PTB",
    "banker total,player total,result,shoe no\n3,8,player win,7\n4,4,tie,7\n7,2,banker win,8\n": "PT B",
    'Player,Banker,Winner,Note\n8,3,Player,"big, fast\nwin"\n1,5,Banker,\n': "PB",
    "Casino log\n\nHand\tResult\tP pair\n1\tB\tP\n2\tP\t\n3\tP\t\n1\tT\t\n": "BPP T",
    "Shoe,Winner\n1,B\n,P\n2,T\n,B\n1,P": "BP TB P",
    "Hand,Winner\n1,B\n2,P\n,\nHand,Winner\n1,T": "BP T",
    "Shoe Hand Result\n1 1 B\n1 2 P\n2 1 T": "BP T",
    "| Hand | Winner |\n|---|---|\n| 1 | B |\n| 2 | P |": "BP",
    "局数,结果\n1,庄\n2,闲": "BP",
    "Shoe,Results\n1,BPPB\n2,P B T": "BPPB PBT",
    "Shoe,Results\n1,B,P,P\n2,P,B": "BPP PB",
    "Shoe,1,2,3,Net\n1,B,P,T,5\n2,P,B,,-2": "BPT PB",
    "Hand,Shoe 1,Shoe 2\n1,B,P\n2,P,P\n3,T,": "BPT PP",
    "Hand,Player,Banker,Tie\n1,x,,\n2,,x,\n3,0,0,1": "PBT",
    "Player,Banker\nP,\n,B\n,B": "PBB",
    "Winner,Streak\nB,3\nP,1": "BBBP",
    "Winner,Streak\nB,1\nB,2\nP,1": "BBP",
    "1,1,B\n1,2,P\n2,1,T": "BP T",
    "1,B\n2,P\n3,P\n1,T": "BPP T",
    "8,3,P\n2,7,B\n5,5,T": "PBT",
    "1,10,B\n2,10,P\n3,20,T\n4,20,B": "BPTB",
    "2025-01-05,1,B\n2025-01-05,1,P\n2025-01-05,2,T": "BP T",
    "5,B\n5,P\n7,T\n7,B": "BP TB",
    "1,1,B\n2,1,P\n3,2,T\n4,2,B": "BP TB",
    "2025-01-05,B\n2025-01-05,P\n2025-01-06,T\n2025-01-06,B": "BP TB",
    "Date,Winner\n5 May,B\n5 May,P\n6 May,T\n6 May,B": "BP TB",
    "Date,Hand,Winner\n5 May,1,B\n5 May,2,P\n6 May,3,T\n6 May,4,B": "BPTB",
    "game_id,round_id,result\n1,1,B\n1,2,P\n2,1,T\n2,2,B": "BP TB",
    "Game,Winner\n1,B\n2,P\n3,T": "BPT",
    "No.,Hand,Winner\n1,1,B\n2,2,P\n3,1,T": "BP T",
    "Shoe index,Outcome\n1,B\n1,P\n2,T": "BP T",
    "Shoe,Hand,Winner\n1,1,B\n2,1,P\n1,2,T\n2,2,B": "BT PB",
    "Time,Winner\n23:58,B\n23:59,P\n00:01,T": "BPT",
    "B\nP\nNew shoe\nT\nB\nshuffle\nP": "BP TB P",
    "B\r\r\nP\r\r\nT": "BPT",
    "Pete\nBBP\nPPT\nTotal: B 2 P 3 T 1": "BBP PPT",
    "B1 P25": "B" + "P" * 25,
    f"{'BP' * 30}; {'pt' * 30};\n{'B,T,' * 30}|{'PB' * 30}": f"{'BP' * 30} {'PT' * 30} {'BT' * 30} {'PB' * 30}",
    f"{'BP' * 20};{'PT' * 20}": "BP" * 20 + "PT" * 20,
    "3,8,B,1\n" * 60 + "9,2,P,2\n" * 70: f"{'B' * 60} {'P' * 70}",
    ("3,8,B,1\n" * 30 + "9,2,P,2\n") * 2: ("B" * 30 + "P") * 2,
}


@pytest.mark.parametrize(("text", "shoes"), LAYOUTS.items(), ids=[text[:60] for text in LAYOUTS])
def test_a_layout_is_read(text, shoes):
    assert read(text).shoes == shoes.split()


NO_SHOES = {
    "Last two,Then\nPB,P\nBB,B\n": (2, "table of patterns"),
    "Pattern,Seen\nBBP,12\nPBP,7\n": (2, "table of patterns"),
    "BPB\nBPXB\n": (2, "“BPXB” is not Banker"),
    "BPXB\nBPB\n": (1, "“BPXB”"),
    "B,P,X,B\nB,P,B,B\n": (1, "“X”"),
    "Shoe 1: BPXB\nBPB": (1, "“BPXB”"),
    "Monday BPPB\nBPB": (1, "“Monday”"),
    "BPB\n\nnot a shoe\nPP": (3, "“not”"),
    "Bankr\nPlayer": (1, "“Bankr”"),
    "X\nB\nP": (1, "“X”"),
    "1. B\n2. X\n3. P": (2, "“X”"),
    "1. B\n2.\n3. P": (2, "“2.”"),
    "Hand 1: B\nHand 2\nHand 3: P": (2, "“Hand 2”"),
    "X,B\nB,P\nP,B": (1, "“X”"),
    "B\nP\nBP\nB\nP": (3, "several results"),
    "\nonce upon a time": (2, "“once upon a time”"),
    "BPB\nbet B": (2, "“bet”"),
    "B P B 42": (1, "“42” could be"),
    "2庄闲闲": (1, "could be"),
    "B2 P105": (1, "“P105” is no streak"),
    "B" + "9" * 5000: (1, "is no streak"),
    "Hand,Winner\n1,B\n2,?\n3,P": (3, "“?”"),
    "Hand,Winner,Note\n1,B\n2,,void\n3,P": (3, "no winner under “Winner”"),
    "Hand,Winner\n1,B\n2,P,B": (3, "more cells"),
    "Hand,Winner\n3,B\n2,P\n1,P": (3, "oldest first"),
    "Hand,Winner\n1,0\n2,1": (2, "“0” is not Banker"),
    'Hand,Winner\n1,B\n2,"P\n3,B': (3, "quotation mark"),
    "Hand,Player,Banker\n1,x,\n2,x,x": (3, "Exactly one"),
    "Player,Banker\n8,3\n2,7": (2, "“3”"),
    "Monday\nB\tP\tB\tP\nB\t\tB\t\nB\t\t\t": (2, "Big Road"),
    "Time,Winner\n10:05,B\n10:04,P\n10:03,P": (2, "“Time” run backwards"),
}


@pytest.mark.parametrize(("text", "fault"), NO_SHOES.items(), ids=[text[:30] for text in NO_SHOES])
def test_what_is_no_shoe_is_refused_with_its_line_and_cause(text, fault):
    with pytest.raises(RefusalError, match=rf"^Line {fault[0]}: ") as refused:
        read(text)
    assert fault[1] in refused.value.detail


WRAPPED = "\n".join(["BP" * 10] * 3) + "\n\n" + "\n".join(["PT" * 10] * 2)
STREAKS = "BBB\nP\nB\nPPT\nB\nP"
PLATE = ["BBBBBBBB", "PPPPPPPP", "BBBBBBB", "TTTTTTT", "PPPPPPP", "PPPPPPP"]
QUESTIONS = [
    (STREAKS, "lines", {"shoes": STREAKS, "wrapped": "BBBPBPPTBP"}),
    (
        "\n".join(map("\t".join, PLATE)),
        "lines",
        {"shoes": " ".join(PLATE), "wrapped": "".join(PLATE), "bead_plate": "BPBTPP" * 7 + "BP"},
    ),
    ("Hand,Bet,Result\n1,B,P\n2,B,T", "winner_column", {"2": "BB", "3": "PT", "rows": "BP BT", "columns": "BB PT"}),
    ("B,P\nP,P\nB,T", "winner_column", {"1": "BPB", "2": "PPT", "rows": "BP PP BT", "columns": "BPB PPT"}),
    ("B,P\nB,P\nP,T\nP,B", "winner_column", {"1": "BBPP", "2": "PPTB", "rows": "BP BP PT PB", "columns": "BBPP PPTB"}),
    ("Bet,Result\nB,won\nP,lost", "winner_column", {"1": "BP"}),
    ("B2 B3 P1", "numbers_are", {"streaks": "BBBBBP", "points": "BBP"}),
    ("P2\nB1\nB2", "numbers_are", {"streaks": "PPBBB", "points": "PBB"}),
    ("Hand,Winner\n1,B2\n2,B1", "numbers_are", {"streaks": "BBB", "points": "BB"}),
    (WRAPPED, "lines", {"shoes": WRAPPED, "wrapped": f"{'BP' * 30} {'PT' * 20}"}),
]


@pytest.mark.parametrize(("text", "name", "readings"), QUESTIONS)
def test_what_can_be_read_in_two_ways_is_asked_about(text, name, readings):
    with pytest.raises(UnansweredError) as asked:
        read(text, **{name: "99"})
    assert (asked.value.question.name, list(asked.value.question.options)) == (name, list(readings))
    for answer, shoes in readings.items():
        assert read(text, **{name: answer}).shoes == shoes.split()


@pytest.mark.parametrize("totals", ["\nBanker: 20\nPlayer: 20", " (B=20, P=20, T=0)", "\nB20 P20 T0"])
def test_a_shoes_totals_never_pass_for_streaks(totals):
    text = f"{'BP' * 20}{totals}\nPB"
    with pytest.raises(UnansweredError):
        read(text)
    assert read(text, numbers_are="totals").shoes == ["BP" * 20, "PB"]


def test_the_notes_account_for_all_that_is_not_a_result():
    assert read("Macau\nShoe,Hand,Winner,Net\n1,1,B,5\n1,3,P*,-5").notes() == [
        "Winners were read from: “Winner”.",
        "Shoes were told apart by: “Shoe”, “Hand”.",
        "Not used: “Net”.",
        "Taken as headings: “Macau” (line 1), “Shoe,Hand,Winner,Net” (line 2).",
        "Pairs and naturals are not used: “P*” (line 4).",
        "Hands are missing before these hand numbers: “3” (line 4).",
    ]
    labels, streaks = read("".join(f"{number}. B\n" for number in range(1, 8)) + "8. P2").notes()
    assert labels.endswith("“5” (line 5), and 3 more.")
    assert streaks == "Read as streak lengths: “P2” (line 8)."
    assert read("BP" * 40).notes() == []


def test_the_limits_are_exact():
    assert len(read("BP\n" * MAX_SHOES).shoes) == MAX_SHOES
    with pytest.raises(RefusalError, match="more than 25,000 shoes"):
        read("BP\n" * (MAX_SHOES + 1))
    check_size("B\r\n" + "B" * (MAX_BYTES - 2))
    with pytest.raises(RefusalError, match="more than 5 MB"):
        check_size("庄" + "B" * (MAX_BYTES - 2))


@pytest.mark.parametrize("between", [" ", "\n"])
def test_streaks_cannot_grow_without_bound(between, monkeypatch):
    for module in ("findings", "lines"):
        monkeypatch.setattr(f"casino.strategies.recorded.{module}.MAX_HANDS", 1000)
    with pytest.raises(RefusalError, match="more than 1,000 hands"):
        read(f"B100{between}P100{between}" * 6)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_is_unicode_text(encoding):
    assert read(text_of_file("庄,闲\r\n".encode(encoding))).shoes == ["BP"]


@pytest.mark.parametrize("raw", ["庄闲和".encode("gbk") + b"\xff", b"PK\x03\x04\x14\x00"])
def test_another_file_gets_advice(raw):
    with pytest.raises(RefusalError, match="CSV UTF-8"):
        text_of_file(raw)


def test_any_text_is_read_or_refused():
    pieces = [
        *'BPTE,,;\t\n\n\n "[]():#*x²İ',
        "12",
        "0",
        "Shoe 1",
        "Winner",
        "Hand",
        "Banker",
        "Player",
        "庄",
        "END",
        "1/2",
    ]
    chance, outcomes = random.Random(1), set()
    for _ in range(600):
        try:
            shoes = read("".join(chance.choices(pieces, k=chance.randint(0, 12)))).shoes
        except RefusalError as refusal:
            outcomes.add(refusal.code)
        else:
            outcomes.update("".join(shoes))
    assert outcomes - {"ambiguous_shoes"} == {"B", "P", "T", "unreadable_shoes", "no_shoes"}
