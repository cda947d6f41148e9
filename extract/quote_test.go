package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
)

func TestQuotesThatStand(t *testing.T) {
	for _, c := range [][3]string{
		{"case and spacing", "The  Bridge\nopened\u00a0in 1932.", "the bridge OPENED in 1932"},
		{"typography", "It’s “fine”—mostly… we ﬁnd", `It's "fine" -- mostly... we find`},
		{"soft hyphens", "Donau\u00addampf\u00adschiff fährt", "Donaudampfschiff fährt"},
		{"decomposed accents", "un cafe\u0301 très serré", "un café très serré"},
		{"sharp s", "Die Straße ist gesperrt", "DIE STRASSE IST GESPERRT"},
		{"Turkish capitals", "Işık İstanbul'da yandı", "ışık istanbul'da yandı"},
		{"full width", "ＡＰＩは１２３件を返す。", "APIは123件を返す"},
		{"wrapped and closed", "the tide turned at noon, he said", `"The tide turned at noon."`},
		{"nested quotation marks", `He called it "version 5" at first`, `He called it 'version 5' at first`},
		{"minus sign", "It fell to −5 °C overnight", "fell to -5°C overnight"},
		{"range", "from 10–20 people came", "from 10-20 people came"},
		{"exponent", "about 10⁻³ of the mass, or 5 m²", "about 10^-3 of the mass, or 5 m^2"},
		{"subscript", "a glass of H₂O a day", "a glass of H2O a day"},
		{"fraction", "add ½ cup of sugar", "add 1/2 cup of sugar"},
		{"comparison", "holds when x ≤ 10 only", "holds when x <= 10 only"},
		{"before a footnote", "It opened in spring[1] and", "It opened in spring"},
		{"before a possessive", "blamed the company's board", "blamed the company"},
		{"after a dash", "one thing—42 people came along", "42 people came along"},
		{"line-end hyphen", "a well-\nknown exam-\nple of this", "a well-known example of this"},
		{"struck out", "Price today: ~~$50~~ $40", "Price today: ~~$50~~ $40"},
		{"beside struck-out text", "Price: ~~$50~~ $40 for a year", "$40 for a year"},
		{"tildes in code", "f(~~width, height,~~depth)", "width, height"},
		{"a unit in capitals", "The laser draws 5 mW", "THE LASER DRAWS 5 MW"},
		{"a unit in lower case", "The plant makes 5 MW", "the plant makes 5 mw"},
		{"raised n", "There are 2ⁿ subsets", "There are 2^n subsets"},
		{"no scale", "The list has 5 millionaires", "The list has 5"},
		{"Dutch now", "Het museum is nu open voor het publiek", "Het museum is ... open voor het publiek"},
		{"English sense", "The design makes sense for small teams", "The design ... for small teams"},
		{"Hungarian this", "A múzeum és ez a terem nyitva van", "A múzeum ... nyitva van"},
		{"German", "Die Brücke wurde nach langem Streit im Mai eröffnet", "Die Brücke wurde ... im Mai eröffnet"},
		{"Russian", "Мост был открыт в мае после долгих споров и работает", "Мост был открыт ... и работает"},
		{"Chinese ellipsis", "这座桥经过长期争论于五月开通", "这座桥……于五月开通"},
		{"a Swahili sentence between", "Mvua ilinyesha. Watu hawakuja. Mto ulifurika.", "Mvua ilinyesha ... Mto ulifurika"},
		{"Turkish brackets", "Bu ilaç (şurup olarak) çocuklara verilir", "Bu ilaç ... çocuklara verilir"},
		{"a cell between", "Blue widget\tLarge\t12.50", "Blue widget ... 12.50"},
		{"bold and link", "Use the fast path for reads", "Use the **fast** [path](https://x.test/a_(b) \"t\") for *reads*"},
		{"cut inside markup", "the fast path for all reads", "fast** path for [all](/x) reads"},
		{"code span", "Call f(*args, a_b) to start", "Call `f(*args, a_b)` to start"},
		{"escapes", "Set snake_case to 2*3 [sic]", `Set snake\_case to 2\*3 \[sic\]`},
		{"heading and list", "Install\nget the binary\nrun it", "## Install\n\n- get the binary\n- run it"},
		{"list on one line", "Needs:\na compiler\na linker", "Needs: - a compiler - a linker"},
		{"table", "Name\tPrice\nWidget\t12.50", "| Name | Price |\n|---|---|\n| Widget | 12.50 |"},
		{"part of a row", "Blue widget\t12.50\t3", "Blue widget | 12.50"},
		{"fence", "x := a * b * c", "```go\nx := a * b * c\n```"},
		{"end of a fence", "x := *p\nThen run it", "x := *p\n```\n\nThen **run** it"},
		{"after a Chinese stop", "他来了（很晚）。11月他写了书。", "11月他写了书"},
		{"stars that are code", "def f(*args, **kwargs): pass", "def f(*args, **kwargs)"},
		{"later occurrence", "non-toxic paint is here; toxic paint is there", "toxic paint is"},
		{"Chinese", "他说，北京是中国的首都。", "北京是 中国的首都"},
		{"Chinese bold", "这是重要的决定。", "这是**重要**的决定"},
		{"Thai", "กรุงเทพมหานครเป็นเมืองหลวงของไทย", "เป็นเมืองหลวงของไทย"},
		{"Arabic", "قال إن القاهـــرة مدينة كبيرة، جدا", "القاهرة مدينة كبيرة"},
		{"Hindi", "दिल्ली भारत की राजधानी है।", "भारत की राजधानी है"},
		{"Portuguese no", "A reunião foi no centro da cidade e não demorou", "A reunião foi ... da cidade"},
		{"an aside", "Tenants are, as a rule, to pay monthly", "Tenants are ... to pay monthly"},
		{"a sentence between", "The rain came. Fishing was banned. The river is high.", "The rain came ... The river is high"},
		{"open ends", "So the bridge opened early that year.", "... the bridge opened early [...]"},
	} {
		if m := extract.Prepare(c[1]).Check(c[2]); m.Verdict != extract.Verified {
			t.Errorf("%s: %s (%s)", c[0], m.Verdict, m.Reason)
		}
	}
}

func TestQuotesThatDoNot(t *testing.T) {
	for reason, cases := range map[extract.Reason][][2]string{
		extract.WordsDiffer: {
			{"The bridge opened in 1932.", "The bridge opened in 1933"},
			{"The bridge opened in 1932.", "The bridge opened in 193"},
			{"It is unsafe for children", "safe for children"},
			{"The drug is not safe at all", "The drug is safe at all"},
			{"He is now here with us", "He is nowhere with us"},
			{"The total was 15 units", "The total was 1.5 units"},
			{"There were 10² cases found", "There were 102 cases found"},
			{"The answer is 234 today", "The answer is 2*3*4 today"},
			{"The schon gesagt Wort", "The schön gesagt Wort"},
			{"çok sıkı bir çalışma", "çok siki bir çalışma"},
			{"दिल्ली भारत की राजधानी है", "दिल्ली भारत का राजधानी"},
			{"They will re-sign the deal\nnext-\nyear", "They will resign the deal"},
			{"2019. The year of the flood", "2020. The year of the flood"},
		},
		extract.SymbolsDiffer: {
			{"The laser draws 5 mW", "The laser draws 5 MW"},
			{"It carries 100 Mb a second", "It carries 100 MB a second"},
			{"There are 2ⁿ subsets", "There are 2n subsets"},
			{"It fell to -5 degrees", "It fell to 5 degrees"},
			{"It was 5 degrees outside", "-5 degrees outside"},
			{"The balance - 5 dollars", "The balance -5 dollars"},
			{"The balance - 5 dollars in all", "-5 dollars in all"},
			{"It was 5 degrees outside", "> 5 degrees outside"},
			{"The total was 1.500 units", "The total was 1,500 units"},
			{"The sizes were 1, 500 and 9", "The sizes were 1,500 and 9"},
			{"The dose was .5 grams", "The dose was. 5 grams"},
			{"holds when x < 10 only", "holds when x > 10 only"},
			{"holds when x != y only", "holds when x = y only"},
			{"holds when a | b only", "holds when a b only"},
			{"holds when a b only", "holds when a | b only"},
			{"There were 10^3 cases found", "There were 10 3 cases found"},
			{"run it with --force now", "run it with -force now"},
			{"It costs €50 a month", "It costs $50 a month"},
			{"It costs $50 a month", "It costs ~~$50~~ a month"},
			{"Prices rose by 50 points", "Prices rose by 50%"},
			{`The plank is 5" long`, "The plank is 5' long"},
			{"the low—5 degrees—came", "the low -5 degrees-came"},
		},
		extract.StruckOut: {
			{"Price today: ~~$50~~ $40", "Price today: $50"},
			{"~~It is free. Keys never expire. Enjoy.~~ It is paid.", "Keys never expire"},
			{"The drug is ~~not~~ safe", "The drug is not safe"},
			{"Price today: ~~$50~~ $40", "Price today: $50 ~~$40~~"},
			{"It is ~~not~~ safe, and ~~slow~~ fast", "It is not safe, and ~~slow~~ fast"},
		},
		extract.CutsWord: {
			{"Satışlar %50 oranında arttı", "50 oranında arttı"},
			{"純利益は▲120億円となった", "120億円となった"},
			{"该市常住人口约为 35 万", "该市常住人口约为 35"},
			{"บริษัทมีรายได้รวม 5 ล้านบาท", "บริษัทมีรายได้รวม 5"},
			{"Выручка составила 7 миллиардов", "Выручка составила 7"},
			{"It was minus 12 degrees outside", "12 degrees outside"},
			{"夜间气温为零下15摄氏度左右", "15摄氏度左右"},
			{"It was -5 degrees outside", "5 degrees outside"},
			{"It was –5 degrees outside", "5 degrees outside"},
			{"a loss of -$5 million a year", "$5 million a year"},
			{"It was 3.5 degrees outside", "5 degrees outside"},
			{"It was .5 degrees outside", "5 degrees outside"},
			{"The total came to 1,500", "The total came to 1."},
			{"The total came to 12 500", "The total came to 12"},
			{"The total came to 10^6", "The total came to 10"},
			{"The total came to 1½", "The total came to 1"},
			{"The total came to $5 million", "The total came to $5"},
			{"The total came to 5k", "The total came to 5"},
			{"The total rose by 5%", "The total rose by 5"},
			{"The floor has 50 m² free", "The floor has 50 m"},
			{"Some 10–20 people came along", "20 people came along"},
			{"A non-toxic paint for toys", "toxic paint for toys"},
			{"We know that you can't go", "We know that you can"},
			{"It is written in C++ today", "It is written in C"},
			{"if x != limit + offset", "= limit + offset"},
			{"if !ready && waiting {", "ready && waiting"},
			{"该市人口为三十五万", "该市人口为三十"},
			{"该市的人口为35万", "该市的人口为35"},
			{"It was -5 degrees outside", "It was ... 5 degrees outside"},
		},
		extract.PartsApart: {
			{"First the rain came. Then the river rose.", "the river rose ... the rain came"},
			{"The rain came. " + strings.Repeat("Time passed. ", 30) + "The river rose.", "The rain came ... The river rose"},
		},
		extract.OmitsNegation: {
			{"ეს წამალი არ არის უსაფრთხო", "ეს წამალი ... არის უსაფრთხო"},
			{"Tento lék vůbec nefunguje u dětí", "Tento lék ... u dětí"},
			{"Testattu on, mutta en suosittele sitä", "mutta ... suosittele sitä"},
			{"Ang gamot ay hindi ligtas", "Ang gamot ay ... ligtas"},
			{"İlaç güvenli değildi ve toplatıldı", "İlaç güvenli ... ve toplatıldı"},
			{"Acest medicament nu este sigur", "Acest medicament ... este sigur"},
			{"The drug is not safe for children", "The drug is ... safe for children"},
			{"The drug isn’t really safe for children", "The drug … safe for children"},
			{"holds when left != right", "holds when left ... right"},
			{"The drug is not safe for children", "... safe for children"},
			{"Das Mittel wirkt bei Kindern nicht.", "Das Mittel wirkt bei Kindern ..."},
			{"Le produit n'est jamais sûr pour eux", "Le produit [...] sûr pour eux"},
			{"Это лекарство не помогает детям", "Это лекарство ... помогает детям"},
			{"这种药物并不适合儿童使用", "这种药物……适合儿童使用"},
			{"هذا الدواء ليس آمنا للأطفال", "هذا الدواء ... آمنا للأطفال"},
			{"यह दवा बच्चों के लिए सुरक्षित नहीं है", "बच्चों के लिए सुरक्षित ... है"},
			{"ยานี้ไม่ปลอดภัยสำหรับเด็ก", "ยานี้...ปลอดภัยสำหรับเด็ก"},
		},
		extract.ChangesSense: {
			{"Tenants are forbidden to sublet the flat", "Tenants are ... to sublet"},
			{"Tenants are loath to sublet the flat", "Tenants are ... to sublet"},
			{"Small firms are spared from the audit", "Small firms are ... from the audit"},
			{"The court prevented the firm from selling it", "The court ... the firm from selling"},
			{"The results were far from conclusive", "The results were ... conclusive"},
			{"He was wrongly convicted of the theft", "... convicted of the theft"},
			{"Aspirin is safe. Heroin is addictive.", "Aspirin is ... addictive"},
			{"Aspirin is safe, but heroin is addictive.", "Aspirin ... is addictive"},
			{"Den Mietern ist es untersagt, zu vermieten", "Den Mietern ist es ... zu vermieten"},
			{"公园内禁止游客吸烟和饮酒", "公园内……游客吸烟和饮酒"},
		},
		extract.MayNegate: {
			{"Dawa hii haifanyi kazi kwa watoto", "Dawa hii ... kazi kwa watoto"},
			{"Šīs zāles nepalīdz bērniem", "Šīs zāles ... bērniem"},
			{"Her ilaç kullanılmaz çocuklarda", "Her ilaç ... çocuklarda"},
			{"Es nezinu pareizo atbildi", "Es ... pareizo atbildi"},
			{"Vaistas netinka vaikams iki metų", "Vaistas ... vaikams iki metų"},
			{"Bu ilacı çocuklarda kullanmayın lütfen", "Bu ilacı çocuklarda ..."},
			{"Бұл дәрі балаларға көмектеспейді деп айтты", "Бұл дәрі балаларға ... деп айтты"},
			{"この薬は子供には効かぬと医師が述べた", "この薬は子供には……と医師が述べた"},
			{"این دارو برای کودکان اثر نکرد و جمع شد", "این دارو برای کودکان اثر ... و جمع شد"},
			{"The label is clear, and it says this. Dawa hii haifanyi kazi kwa watoto.", "Dawa hii ... kazi kwa watoto"},
			{"Benki kuu yaani Bank of Tanzania haikubali malipo hayo kutoka nje ya nchi", "Bank of Tanzania ... malipo hayo"},
		},
		extract.UnknownSign: {{"It was \ufffd5 degrees outside", "5 degrees outside"}},
		extract.TooLong:     {{"a", strings.Repeat("word ", 1001)}, {"a", strings.Repeat("word ... ", 9) + "word"}},
	} {
		for _, c := range cases {
			if m := extract.Prepare(c[0]).Check(c[1]); m.Verdict != extract.NotVerified || m.Reason != reason {
				t.Errorf("%.60q on %.60q: %s (%s), want: %s", c[1], c[0], m.Verdict, m.Reason, reason)
			}
		}
	}
}

func TestTooShort(t *testing.T) {
	d := extract.Prepare("The old bridge. 北京是中国的首都 ------------")
	for quote, want := range map[string]extract.Verdict{
		"": extract.TooShort, "old bridge": extract.TooShort, `  "**old** bridge"  `: extract.TooShort, "old ... bridge": extract.TooShort,
		"------------": extract.TooShort, "中国首都": extract.TooShort, "The old bridge": extract.Verified, "中国的首都": extract.Verified,
	} {
		if got := d.Check(quote).Verdict; got != want {
			t.Errorf("%q: %s, want %s", quote, got, want)
		}
	}
}

const article = "Harbour news\nThe bridge was planned in 1920. Dr. Lee said: “The bridge, a steel arch, opened in 1932.” " +
	"It is not open to lorries over 3.5 tonnes. The tunnel opened in 1992.\nFooter"

func TestMatchShowsThePagesOwnWords(t *testing.T) {
	d := extract.Prepare(article)
	m := d.Check("THE BRIDGE ... opened in 1932")
	if got := article[m.Start:m.End]; got != "The bridge, a steel arch, opened in 1932" {
		t.Errorf("marked %q", got)
	}
	if m.Sentence != "Dr. Lee said: “The bridge, a steel arch, opened in 1932.”" || !slices.Equal(m.Omitted, []string{", a steel arch,"}) {
		t.Errorf("got %+v", m)
	}
	if m := extract.Prepare("holds when left < right").Check("holds when left ... right"); !slices.Equal(m.Omitted, []string{"<"}) {
		t.Errorf("an operator that was left out is not shown: %+v", m)
	}
	if m := d.Check("open to lorries"); m.Verdict != extract.Verified || m.Negation != "not" {
		t.Errorf("a negation beside the quote is not pointed out: %+v", m)
	}
}

func TestClosestSentence(t *testing.T) {
	d := extract.Prepare(article)
	for quote, want := range map[string]string{
		"The tunnel opened in 1932":              "The tunnel opened in 1992.",
		"It is open to lorries over 3.5 tonnes":  "It is not open to lorries over 3.5 tonnes.",
		"penguins prefer colder water than this": "",
	} {
		if got := d.Check(quote).Sentence; got != want {
			t.Errorf("%q: closest %q, want %q", quote, got, want)
		}
	}
}

func TestLink(t *testing.T) {
	for _, c := range [][3]string{
		{"a well-known R&D lab, too", "well-known R&D lab", "well%2Dknown%20R%26D%20lab"},
		{"one two three four five six seven eight", "one two three four five six seven eight", "one%20two%20three,six%20seven%20eight"},
		{"one two three x. one two three four five six seven eight", "one two three four five six seven eight", "one%20two%20three%20four,six%20seven%20eight"},
		{"Heading\nbody text", "Heading body text", "Heading,body%20text"},
	} {
		if got := extract.Prepare(c[0]).Check(c[1]).Link("https://x.test/p#s:~:text=old"); got != "https://x.test/p#s:~:text="+c[2] {
			t.Errorf("%q: %s", c[1], got)
		}
	}
}

func TestEachPlaceOfAQuoteHasItsOwnLink(t *testing.T) {
	var links []string
	for _, m := range extract.Prepare("Sets the depth. The default is on.\nSets the width. The default is on.").Matches("The default is on") {
		links = append(links, m.Link(""))
	}
	want := []string{"#:~:text=The%20default%20is%20on", "#:~:text=width.-,The%20default%20is%20on"}
	if !slices.Equal(links, want) {
		t.Errorf("got %q", links)
	}
}

func TestRepetitiveTextIsBounded(t *testing.T) {
	d := extract.Prepare(strings.Repeat("a ", 20_000))
	for _, quote := range []string{strings.Repeat("a ", 1000) + "+ a", strings.Repeat("a a ... ", 7) + "b"} {
		if m := d.Check(quote); m.Verdict != extract.NotVerified {
			t.Errorf("got %s", m.Verdict)
		}
	}
}

func TestOverlap(t *testing.T) {
	if got := extract.Overlap("the moon is cheese", "/search?q=the moon is cheese"); got != 1 {
		t.Errorf("an echo overlaps by %v", got)
	}
	if got := extract.Overlap("the moon is cheese", "cheese of the day"); got != 0 {
		t.Errorf("scattered words overlap by %v", got)
	}
}
