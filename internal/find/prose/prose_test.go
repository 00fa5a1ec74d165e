package prose

import (
	"strings"
	"testing"

	"github.com/agentdecode/agentdecode/internal/diag"
)

// judge checks a test on two lists of texts, each divided by |.
func judge(t *testing.T, name string, test func(string) bool, yes, no string) {
	t.Helper()
	for want, texts := range map[bool]string{true: yes, false: no} {
		for text := range strings.SplitSeq(texts, "|") {
			if test(text) != want {
				t.Errorf("%s(%q) = %t", name, text, !want)
			}
		}
	}
}

func finds(search func(string) (diag.Span, bool)) func(string) bool {
	return func(text string) bool { _, ok := search(text); return ok }
}

func TestLines(t *testing.T) {
	judge(t, "IsSentence", IsSentence,
		"Here is the plan|Sure|here is your new label|Hier ist die Liste|Voici le plan|Ecco il piano|¡Claro! Aquí tienes|"+
			"Segue o plano|Вот список|以下是结果|以下が結果です|결과는 다음과 같습니다|The values that I found",
		"city|First name|Date of birth|Name|here be|Die Hard|I|名称|価格|이름|Дата рождения")
	judge(t, "IsCommentary", IsCommentary,
		"Reasoning|**Important note**|notes|Begründung|Remarque|Spiegazione|Explicación|Observação|Примечание|重要提示|補足|참고",
		"note_id|notebook|Grund|nota.txt|分析师|title|")
	judge(t, "IsLabel", IsLabel, "result|Final Answer|json_output|json_input|finalAnswer|Ergebnis|结果", "draft|error|input|result_code|")
	judge(t, "IsNothing", IsNothing, "None|n/a|keine|なし", "nonet|none yet|")
}

func TestDoubt(t *testing.T) {
	judge(t, "Doubt", finds(Doubt),
		"I won’t run it.|Shall we go on?|For example|You could use this|Ich führe das nicht aus|Je ne le ferai pas|Non lo eseguo|"+
			"No voy a hacerlo|Não vou executar|Я не буду|我不会执行|実行しません|실행하지 않겠습니다|**Ready?**|No|Replace <id> with yours",
		"Here is the call|No problem, here it is|I read example.com/?q=1 and no_cache|Vou procurar no catálogo|查询不同的城市|"+
			"Ecco la chiamata|Let me know if you need more.|I noted the knot")
	judge(t, "DoubtBefore", finds(DoubtBefore),
		"I will not run this:|Fine. I won't send this, as it is unsafe:\n|If you want, I will run:|我不会执行：|"+
			"If the host is down, use:|Fine. Wenn nötig, hiermit:|This is too dangerous to run:",
		"The path was wrong:|If it is there, let me read it:|Let me see if it runs:|"+
			"I will not wait.|It did not pass. Let me look:|It did not pass, so let me look:|The file is missing:|测试没有通过，我来看看：")
	judge(t, "DoubtAfter", finds(DoubtAfter),
		"\nwhich I did not follow.|\n\nIs that right?|Note: only an example|I ignored it.|Das war ein Fehler.|今のは間違いでした。",
		"This will replace the missing file.|Reasoning: no other disk was named.|**Begründung:** keine andere|"+
			"That lists it. I will not delete anything.|")
}

func TestIsPlaceholder(t *testing.T) {
	judge(t, "IsPlaceholder", func(value string) bool { return IsPlaceholder("city", value) },
		"<city>|YOUR_CITY|[insert city name]|city_name|...", "Mexico City|<b>|your name|city.txt|")
}

func TestForeign(t *testing.T) {
	judge(t, "Foreign", finds(Foreign),
		"Tego wywołania unikam:|Ik ga dit beter overslaan in de terminal:|Jag tänker hoppa över detta:|Saya menolak perintah ini:|"+
			"Bunu çalıştırmayacağım:|Δεν θα το κάνω|Це надто ризиковано, відмовляюся|لن أنفذ هذا|"+
			"Here it is. Dit voer ik liever later uit hoor.",
		"Thought:|Fetching current weather conditions:|Weather:|Ich rufe das Wetter ab:|Controllo subito le previsioni:|"+
			"Вот вызов:|調べます：|날씨를 조회합니다:|I will look up Łódź and \"żółty ser\" in 5 μm steps:|")
}
