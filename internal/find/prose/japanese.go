package prose

import "unicode"

var japanese = language{
	scripts: []*unicode.RangeTable{unicode.Hiragana, unicode.Katakana, unicode.Han},
	words: map[role]string{
		reasoning: `理由 根拠 推論 解説 説明 思考 考察`,
		remark:    `注記 注釈 備考 補足 メモ コメント`,
		label:     `結果 回答 答え 出力 データ リスト`,
		nothing:   `なし`,
		choice:    `または 又は と`,

		assent:  `はい もちろん 承知しました かしこまりました`,
		pointer: `以下 こちら 次の`,
		talk:    `です ます ました`,
		amend:   `訂正`,

		doubt:    `ません ない なかっ せず 拒否 お断り 不可 不要 例 サンプル プレースホルダ ダミー 禁止 控えます 見送り`,
		offer:    `もし たとえば 例えば 仮に よろしければ 必要であれば ましょうか`,
		hedge:    `不足 残念 置き換え テンプレート こともでき`,
		disown:   `無視 間違い 誤り 撤回 不審`,
		harmless: `問題ありません`,
		resolve:  `そこで なので では 次に 代わりに`,
	},
}
