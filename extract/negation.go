package extract

import (
	"slices"
	"strings"
	"sync"
)

// The language of a quote is not known, so one list serves all. It leaves out
// words that are common in another language with another meaning.
const negationWords = `
not no never none nor neither nobody nothing nowhere cannot without hardly scarcely barely rarely seldom
unless except unable unlikely false falsely untrue deny denies denied refuse refuses refused fail fails failed
dont doesnt didnt isnt arent wasnt werent cant wont shouldnt couldnt wouldnt hasnt havent
nicht kein keine keinen keinem keiner keines keineswegs keinerlei nie niemals nichts niemand weder ohne kaum
ne pas jamais aucun aucune rien sans ni non guère nullement
nunca jamás ningún ninguna ninguno nada nadie tampoco sin não nem nenhum nenhuma ninguém sem
nessun nessuno nessuna niente nulla senza né neanche nemmeno sense ningú ez gabe ní níl
niet geen nooit niets zonder inte ej aldrig ingen inget inga utan ikke ikkje aldri intet uden uten
ei eivät emme älä ilman nincs nincsenek soha nélkül nu niciodată nici niciun nicio fără
nigdy żaden żadna żadne bez není nejsou nebyl nebyla nebylo nelze nemá nikdy žádný nije nisu nema nikad nikada
değil değildir yok yoktur asla hiç hiçbir tidak bukan tanpa belum jangan không chưa chẳng đừng
не нет ни никогда нельзя без никто ничего ничто ні немає ніколи няма никога δεν δε μη μην όχι ποτέ χωρίς ούτε
ոչ չի չէ չեն առանց לא אין אינו אינה אינם בלי ללא ולא שלא
لا لم لن ليس ليست غير بدون دون عدم ولا ولم ولن وليس فلا فلم نه نیست نیستند نبود هرگز هیچ ندارد نہیں نہ نییە
नहीं नही न ना मत बिना नाही छैन होइन না নয় নেই નથી નહીં ਨਹੀਂ இல்லை அல்ல కాదు లేదు వద్దు ಇಲ್ಲ ಅಲ್ಲ ഇല്ല അല്ല නැත නොවේ 안 못
ekki ekkert aldrei enginn nėra niekada nekad nuk asnjë ddim dydy nid hakuna hapana wala walang huwag tiada takkan
değildi değilim değiliz değiller değilse yoktu deyil yox emas емес жоқ эмес үгүй биш није нису нема არ ვერ ნუ არა አይደለም የለም`

// negationParts are looked for inside words, in scripts that attach a negation.
const negationParts = `不 没 沒 未 无 無 非 否 勿 莫 ない なかっ なく ません ずに 않 없 아니 아닌 아닙 못하 못했 못한 ไม่ มิได้ ห้าม ບໍ່ មិន គ្មាន မဟုတ် نمی`

const negationEndings = `mıyor miyor muyor müyor madı medi mamış memiş mamıştır memiştir mamaktadır memektedir
mayacak meyecek mayacaktır meyecektir mıyordu miyordu muyordu müyordu mamalı memeli mamalıdır memelidir amaz emez வில்லை ില്ല ಿಲ್ಲ`

// harmless are common words that contain a negation part without negating.
const harmless = `非常 未来 未來 不仅 不僅 不断 不斷 不同 不久 非洲 南非 无线 無線 是否 莫斯科`

// homographs are negations with another meaning in a line that has one of the signs of another language.
var homographs = map[string]string{
	"nu": " het | een | och | og | att | är | ikke ", "sin": " och | og | att | är | ikke ",
	"ez": " és | az | egy | hogy ", "sense": " the | makes | make | of ",
}

// localNegations are negations only in a line that has one of the signs of their language.
var localNegations = map[string]string{
	"en": finnish, "et": finnish, "ette": finnish, "pole": "õ| ning ", "mitte": "õ| ning ", "nav": "ā|ē|ī",
	"hindi": " ang | mga ", "tak": " yang | dan | ini | itu ",
}

const finnish = " mutta | että | ole | sitä | ovat "

// negatedVerb reports whether word i has the prefix by which Czech, Slovak and Lithuanian negate.
func (w *words) negatedVerb(i int) bool {
	key := w.key(i)
	if len(key) < 4 || !strings.HasPrefix(key, "ne") || listed(key, "nebo neboť než") {
		return false
	}
	superlative := strings.HasPrefix(key, "nej") && strings.Contains(key, "ší")
	return !superlative && w.lineHas(i, "ě|ř|ů|ľ|ė") && !w.lineHas(i, " the | de | der ")
}

// lineHas reports whether one of the signs, parted by "|", stands in word i's line and near it.
func (w *words) lineHas(i int, signs string) bool {
	const reach = 60
	from, to := i, i+1
	for from > 0 && i-from < reach && !strings.Contains(w.rawGap(from), "\n") {
		from--
	}
	for to < len(w.list) && to-i < reach && !strings.Contains(w.rawGap(to), "\n") {
		to++
	}
	return slices.ContainsFunc(strings.Split(signs, "|"), func(sign string) bool { return strings.Contains(w.phrase(from, to), sign) })
}

var negations = sync.OnceValue(func() map[string]bool {
	set := map[string]bool{}
	for _, key := range strings.Fields(scan(negationWords, false).keys) {
		set[key] = true
	}
	return set
})

// negation returns a negation among words from..to-1 as the page writes it, or "".
func (w *words) negation(from, to int) string {
	from, to = max(from, 0), min(to, len(w.list))
	if from >= to {
		return ""
	}
	for i := from; i < to; i++ {
		key := w.key(i)
		switch {
		case key == "no" && w.portuguese(i), homographs[key] != "" && w.lineHas(i, homographs[key]):
		case negations()[key], localNegations[key] != "" && w.lineHas(i, localNegations[key]), w.negatedVerb(i):
			return w.span(i, i+1)
		case key == "t" && i > 0 && w.gap(i) == "'" && strings.HasSuffix(w.key(i-1), "n"):
			return w.span(i-1, i+1)
		case key == "n" && w.gap(i+1) == "'" && i+1 < len(w.list):
			return w.span(i, i+2)
		}
		for ending := range strings.FieldsSeq(negationEndings) {
			if len(key) > len(ending) && strings.HasSuffix(w.span(i, i+1), ending) {
				return w.span(i, i+1)
			}
		}
	}
	text := w.span(from, to)
	for word := range strings.FieldsSeq(harmless) {
		text = strings.ReplaceAll(text, word, " ")
	}
	for part := range strings.FieldsSeq(negationParts) {
		if strings.Contains(text, part) {
			return part
		}
	}
	return ""
}

// portuguese reports whether the text around word i is Portuguese, where "no" means "in the".
func (w *words) portuguese(i int) bool {
	near := w.phrase(max(0, i-60), min(len(w.list), i+60))
	has := func(sign string) bool { return strings.Contains(near, sign) }
	return slices.ContainsFunc([]string{" não ", "ção ", " uma "}, has) && !has(" the ") && !has(" el ")
}

const clauseEnd = ".,;:!?\n"

// negationBefore returns a negation in the same clause just before word i.
func (w *words) negationBefore(i int) string { return w.negation(w.reachBack(i), i) }

// reachBack returns the first of the few words before word i that are in its clause.
func (w *words) reachBack(i int) int {
	from := i
	for from > 0 && i-from < 3 && !strings.ContainsAny(w.gap(from), clauseEnd) {
		from--
	}
	return from
}

// negationAfter returns a negation with which the clause ends shortly after
// word i-1, as it does in German, Hindi and Japanese.
func (w *words) negationAfter(i int) string {
	reach := 2
	if w.class(i) == unspaced {
		reach = 7
	}
	for to := i; to-i <= reach; to++ {
		if to == len(w.list) || strings.ContainsAny(w.gap(to), clauseEnd+"।") {
			return w.negation(i, to)
		}
	}
	return ""
}
