package prose

import "unicode"

var chinese = language{
	scripts: []*unicode.RangeTable{unicode.Han},
	words: map[role]string{
		reasoning: `推理 推理过程 理由 解释 解釋 思考 思考过程 思路 分析 说明 說明`,
		remark:    `注 注意 注释 备注 備註 附注 提示`,
		outcome:   `观察`,
		label:     `结果 結果 答案 最终答案 回答 输出 輸出 数据 列表`,
		nothing:   `无 無`,
		choice:    `或 或者 还是 還是 和 与 與`,

		assent:  `好的 当然 當然`,
		pointer: `以下 如下 下面 这是 這是`,
		talk:    `我将 我會 我会 我来 让我`,
		amend:   `更正 不对`,

		doubt:    `不 没 沒 无法 無法 无需 無需 勿 别执行 别运行 拒绝 拒絕 示例 例子 范例 範例 占位 佔位 假设 假設 禁止 别这样 别调用 太危险`,
		offer:    `如果 若要 如需 可以这样 可以這樣 例如 比如 举例 是否要 要不要`,
		hedge:    `缺少 抱歉 替换 替換 模板 未提供 可以`,
		disown:   `忽略 是错误 错了 撤回 可疑`,
		harmless: `不同 不错 不錯 不仅 不断 没问题 沒問題 不客气`,
		resolve:  `所以 因此 我 让我 现在 那么 接下来`,
	},
}
