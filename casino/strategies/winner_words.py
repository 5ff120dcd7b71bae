"""The words in which people write a hand's winner, as parts of regular expressions."""

BANKER = "banker|banco|bank|[庄莊荘]家?|バンカー?|ﾊﾞﾝｶｰ|バ|뱅커?"
PLAYER = "player|punto|[闲閒閑]家?|プレ[イー]ヤー?|ﾌﾟﾚ[ｲｰ]ﾔｰ|プ|플레이어|플"
TIE = "tie|draw|[eé]galit[eé]|empate|和局?|タイ|ﾀｲ|引き?分け?|ドロー|타이?|무승부|무"
