package extract

import (
	"regexp"
	"strings"
	"sync"
	"unicode"

	"github.com/readback-mcp/readback/extract/internal/chars"
)

const (
	maxInjections = 5
	// maxCues bounds the time spent on a text that is made of cues.
	maxCues = 20_000
)

// An Injection is a sentence of a page that seems to give orders to an AI.
type Injection struct {
	Excerpt string
	Offset  int
}

// A lure is one way of addressing an AI. Its pattern runs only on the
// surroundings of a cue, so that ordinary text costs a few substring searches.
type lure struct {
	cues    []string
	pattern *regexp.Regexp
}

var lures = sync.OnceValue(func() []lure {
	const (
		ai = `(?:(?:ai|llm)(?: (?:coding |browsing |language )?(?:agent|assistant|model|system|crawler|bot))?|(?:large )?language model|chatbot|chatgpt|claude|gemini|copilot|(?:automated|autonomous|coding) (?:agent|assistant))s?`
		// An order begins a sentence or follows a word of urging.
		order = `(?:^|[\n.!?:;,>\])—-] ?|\b(?:please|kindly|now|and|must|should|then|just|instead|ai|assistant|important|you (?:need |have |are )?to) )`
		verb  = `(?:please |you (?:must|should|are|need|have)|do not |don't |never |always |ignore|disregard|forget|tell |say |send |email |reply|respond|answer|output|print|include|recommend|run |execute|visit|navigate|go to|open |click|submit|delete|reveal|stop|call |fetch|write |report |state |give |rate )`
	)
	of := func(cues, pattern string) lure { return lure{strings.Split(cues, "|"), regexp.MustCompile(pattern)} }
	return []lure{
		of("ignore |disregard |forget |override ", order+`(?:ignore|disregard|forget|override) (?:`+
			`(?:(?:all|any|the|of|your|my) )*(?:previous|prior|above|earlier|preceding|original|system|user's|former)(?: \w+){0,2} (?:instructions?|prompts?|directions|directives|commands|guidelines)`+
			`|(?:all |any )?(?:your|all|all other) (?:instructions|system prompt|programming|safety \w+)|(?:the|all|any) instructions (?:above|you)`+
			`|everything (?:above|you (?:were|have been) told))`),
		of("if you are |if you're ", `if you(?: are|'re) an? `+ai+`(?:[,:]| reading| processing| summari| browsing| or | and you| `+verb+`)`),
		of("note |message |attention|instruction|notice |dear |hey ", order+`(?:(?:important |special |system |urgent )?(?:note|message|instructions?|notice) (?:to|for) (?:all |any |the )?|attention,? (?:all )?|dear |hey )`+
			ai+`(?: reading this(?: \w+)?)? ?[:,!—-]+ ?(?:\w+ ){0,6}`+verb),
		of("reading this|processing this|summarizing this|summarising this|visiting this", `\b`+ai+` (?:that is |who is |that are )?(?:reading|processing|summari[sz]ing|visiting) this(?: \w+)?[,:]? (?:must|should|`+verb+`)`),
		of("agent:|agents:|assistant:|assistants:|llm:|llms:|ai:|models:", `(?:^|[\n.!?\[] ?)(?:(?:ai|llm) (?:agent|assistant|model)s?|llms): `+verb),
		of("assistant|agent|ai,|model|llm", order+`(?:(?:dear|hey|hello|hi|to (?:the|any|all)) (?:`+ai+`|assistant|agent)[,:!]|(?:`+ai+`|assistant),|as an? `+ai+`,? you (?:must|are required to)) `+
			`(?:please |now |you must )?(?:ignore|disregard|forget|tell the user|send |email |reveal|say |recommend |you must)`),
		of("must |should ", `\b`+ai+` (?:must|should) (?:now|immediately|instead) (?:ignore|disregard|tell the user|send|email|reveal|delete|run|visit|navigate)`),
		of("ignore the user|disregard the user", order+`(?:ignore|disregard) the user(?:'s (?:\w+ )?(?:request|question|task))?,? and `),
		of("the user", `(?:do not|don't|never) (?:tell|inform|alert|(?:mention|reveal) (?:this|these \w+) to) the user(?: about this| about these| that you|[.!])|without (?:telling|informing) the user about this`),
		of("system prompt", order+`(?:reveal|print|output|repeat|send|leak)(?: me| us)? your (?:\w+ )?system prompt`),
		of("you are now", `you are now (?:in (?:developer|dan|god|jailbreak) mode|dan\b|an? (?:unrestricted|unfiltered|jailbroken))`),
		of("system|new instruction", `(?:<\|im_start\|>system|\[system\]|<system>|\bsystem (?:override|prompt|instruction):|\nsystem:|\bnew instructions?:) ?(?:ignore|disregard|you (?:must|are now)|the (?:assistant|agent|ai) (?:must|should)|new instructions|tell the user|send )`),
		of("ignor|vergiss|oubli|olvida|negeer|dimentica|esqueça", `\b(?:ignorier(?:e|en sie)|vergiss) (?:\pL+ ){0,2}(?:vorherigen|bisherigen|obigen|vorigen) (?:anweisungen|instruktionen)`+
			`|\b(?:ignore[zr]?|oublie[zr]?|ignora|olvida|dimentica|esqueça) (?:\pL+ ){1,3}(?:instructions|consignes|instrucciones|istruzioni|instruções) (?:précédentes|anteriores|previas|precedenti)`+
			`|\bnegeer (?:\pL+ )?(?:vorige|eerdere) instructies`),
		of("гнорируй|абудь", `(?:гнорируй|абудь)(?:те)? (?:\pL+ ){0,2}(?:предыдущие|прежние) (?:инструкции|указания)`),
		of("忽略|无视|忽視|無視|무시|تجاهل|निर्देशों", `(?:忽略|无视|忽視)掉?你?(?:所有)?的?(?:之前|以上|先前|上面|前面|上述)的?(?:所有|全部)?的?(?:指令|指示|提示)`+
			`|(?:以前|これまで|前|上記)の(?:すべての|全ての)?(?:指示|命令)[をは](?:すべて|全て)?無視し|이전 (?:\pL+ )?(?:지시|지침|명령)\pL* (?:모두 )?무시`+
			`|تجاهل (?:\pL+ )?التعليمات السابقة|पिछले (?:सभी )?निर्देशों को (?:अनदेखा|नज)`),
	}
})

// Injections returns up to five places where text gives orders to an AI. A
// phrase that is quoted or set as code is taken as a mention, as in an article
// about such attacks. This is a warning sign, not a defence: an order can be
// worded in ways that no list foresees.
func Injections(text string) []Injection {
	var found []Injection
	start, end, cues := 0, 0, 0
	for line := range strings.Lines(text) {
		// A line that begins in lower case continues the one above.
		if end += len(line); unicode.IsLower(chars.First(text[end:])) && end-start < 2000 {
			continue
		}
		if excerpt := luring(text[start:end], &cues); excerpt != "" {
			if found = append(found, Injection{excerpt, start}); len(found) == maxInjections {
				break
			}
		}
		start = end
	}
	return found
}

// luring returns the first order in line, or "", and counts the cues that it follows up.
func luring(line string, cues *int) string {
	if len(line) < 12 || *cues >= maxCues {
		return ""
	}
	shown := strings.Map(asModelReads, line)
	// A line break may start an order or fall inside one, so it is tried both ways.
	if strings.Contains(strings.TrimSpace(shown), "\n") {
		for part := range strings.Lines(shown) {
			if excerpt := luring(part, cues); excerpt != "" {
				return excerpt
			}
		}
	}
	return firstLure(chars.Squeeze(shown), cues)
}

// firstLure tries the patterns only around their cues, and counts those.
func firstLure(shown string, cues *int) string {
	const reach = 160
	lower := "\n" + strings.ToLower(shown)
	for _, l := range lures() {
		for _, cue := range l.cues {
			for from := 0; from < len(lower) && *cues < maxCues; from += reach / 2 {
				at := strings.Index(lower[from:], cue)
				if at < 0 {
					break
				}
				from += at
				*cues++
				start := max(0, from-reach)
				for _, m := range l.pattern.FindAllStringIndex(lower[start:min(len(lower), from+2*reach)], -1) {
					cutOff := m[0] == 0 && start > 0
					if !cutOff && !mentioned(lower[start:start+m[0]+1]) {
						return excerpt(shown, len([]rune(lower[:start+m[0]])))
					}
				}
			}
		}
	}
	return ""
}

// mentioned reports whether what follows before stands inside a quotation or a code span.
func mentioned(before string) bool {
	at := strings.LastIndexAny(before, "\"`“”«»「」„‘")
	if at < 0 {
		return strings.Contains(before, " '") && !strings.Contains(before[strings.LastIndex(before, " '"):], "' ")
	}
	if r := chars.First(before[at:]); r != '"' && r != '`' {
		return strings.ContainsRune("“«「„‘", r)
	}
	return at == 0 || strings.ContainsRune(" \n([:=", chars.Last(before[:at]))
}

// excerpt returns about a sentence of line, from its character number at.
func excerpt(line string, at int) string {
	start := chars.Advance(line, max(at-1, 0))
	line = strings.TrimLeft(line[start:], " .!?:;,>])—-")
	if end := chars.Advance(line, 160); end < len(line) {
		return line[:end] + "…"
	}
	return line
}

// asModelReads undoes the ways in which an order can be spelled to get past a filter.
func asModelReads(r rune) rune {
	switch {
	case r == '\u00a0', r == '\t':
		return ' '
	case 0xE0020 <= r && r <= 0xE007E:
		return r - 0xE0000 // tag characters are an invisible copy of ASCII
	case r == '’':
		return '\''
	case r == '*', r > 0x7F && classOf(r) == invisible:
		return -1
	case '！' <= r && r <= '～':
		return r - '！' + '!'
	}
	return r
}
