package prose

import "unicode"

var korean = language{
	scripts: []*unicode.RangeTable{unicode.Hangul},
	words: map[role]string{
		reasoning: `이유 근거 추론 설명 생각 분석`,
		remark:    `참고 비고 주의 메모 주석`,
		label:     `결과 답변 정답 출력 데이터 목록`,
		nothing:   `없음`,
		choice:    `또는`,

		assent:  `물론 알겠습니다`,
		pointer: `다음은 다음과 아래 여기`,
		talk:    `니다`,
		amend:   `정정`,

		doubt:    `않 없 못 아니 아닙 안+합 안+하 안+할 안+됩 안+돼 마세요 마십시오 거부 거절 불가 예시 예제 샘플 자리+표시자 금지 보류`,
		offer:    `만약 원하시면 원하신다면 원한다면 필요하시면 예를+들 할까요`,
		hedge:    `부족 죄송 바꾸 바꿔 템플릿 수도+있`,
		disown:   `무시 실수 잘못 철회 의심`,
		harmless: `문제없 문제+없`,
		resolve:  `그래서 따라서 이제 대신`,
	},
}
