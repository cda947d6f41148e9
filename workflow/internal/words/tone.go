package words

import (
	"strings"
	"unicode"
)

// Tone is what a message says about an action.
type Tone int

// The tones. Of several in one message, the later one here prevails.
const (
	Neutral   Tone = iota
	Working        // "Saving…"
	Complaint      // "is required", "already exists": also found in harmless small print
	Success
	Failure
)

// ToneOf reads a message.
func ToneOf(message string) Tone {
	tone := Neutral
	for sentence := range strings.FieldsFuncSeq(message, func(r rune) bool { return strings.ContainsRune(".!;\n。！؛।", r) }) {
		if !strings.ContainsAny(sentence, "?？؟") {
			tone = max(tone, sentenceTone(Fold(sentence)))
			continue
		}
		// A question such as "Something wrong?" states nothing.
		if at := strings.LastIndexAny(sentence, "?？؟"); at >= 0 {
			if rest := sentenceTone(Fold(sentence[at:])); rest != Failure {
				tone = max(tone, rest)
			}
		}
	}
	// "Thanks! You are already subscribed."
	if tone == Success && Thanks(Fold(message)) && already.In(Fold(message)) {
		return Complaint
	}
	return tone
}

func sentenceTone(sentence string) Tone {
	if sentence == "" || conditional.Starts(sentence) || conditionalAnywhere.In(sentence) {
		return Neutral
	}
	sentence = harmless.Remove(sentence)
	switch {
	case failure.In(sentence), negatedSuccess(sentence):
		return Failure
	case already.In(sentence):
		return Complaint
	case success.In(sentence) && !future.In(sentence), thanks.In(sentence):
		return Success
	case complaint.In(sentence):
		return Complaint
	case working.In(sentence):
		return Working
	}
	return Neutral
}

// negatedSuccess finds "has not been saved" and its like.
func negatedSuccess(sentence string) bool {
	const reach = 5
	parts := strings.Fields(sentence)
	for i, word := range parts {
		if negation.Is(word) && success.In(strings.Join(parts[i+1:min(len(parts), i+1+reach)], " ")) {
			return true
		}
	}
	return false
}

// Thanks reports whether folded text is courtesy alone, with no word of
// anything having been done.
func Thanks(text string) bool { return thanks.In(text) && !success.In(text) }

// Personal reports whether a text of failure is addressed to the reader, about
// what they have just done.
func Personal(text string) bool {
	folded := Fold(text)
	return personal.In(folded) || negatedSuccess(folded) || Unspaced(folded) || !strings.ContainsFunc(folded, unicode.IsDigit) && strings.Count(folded, " ") < 2
}

var personal = NewList(`your|we|sorry|unfortunately|please|try|went wrong|occurred|could not|couldnt|unable|save|saving|send|sending|submi*|payment|card|order|request|form
ihre|ihr|dein*|wir|leider|bitte|aufgetreten|votre|vos|nous|veuillez|survenue|tu|su|sus|se pudo|seu|sua|ocorreu|tuo|tua|uw|je|ваш*|не удалось|произошла`)

var conditional = NewList(`if|should you|in case|unless|when|once|wenn|falls|sollte*|bei problemen|si|en cas|en caso|caso|se non|se você|als|indien|mocht
jeśli|jeżeli|если|якщо|om du|hvis|jos|pokud|eğer|jika|nếu|إذا|אם|अगर|यदि|如果|如有|若|もし|หาก`)

var conditionalAnywhere = NewList(`場合|경우`)

var harmless = NewList(`no error|no errors|0 errors|0 failed|without error|without errors|no problem|no problems|cant wait|cannot wait|do not reply|dont forget
do not hesitate|dont hesitate|not be shared|cannot be undone|cant be undone|sorry to see you go|sorry to hear|sorry for the|report an error|reporting the error|reporting this error|reporting an error|report a problem
error report|no further action is required|no action is required|no action required|required fields|indicates required|keine fehler|ohne fehler|aucune erreur
sans erreur|sin errores|sem erros|nessun errore|geen fouten|без ошибок|signed out successfully|logged out successfully|successfully logged out|successfully signed out`)

var negation = NewList(`not|never|nothing|wasnt|werent|hasnt|havent|isnt|didnt|wont|cannot|cant|nicht|nichts|pas|não|non|niet|nie|не|inte|ej|ikke|ei|nem|nu|nebyl*|δεν|tidak|belum|không|chưa|لم|לא|नहीं`)

var future = NewList(`will be|to be|must be|can be|may be|being|not yet|before|last saved|last updated`)

var already = NewList(`already|bereits|schon|déjà|ya existe|ya está|já existe|já está|già|al in gebruik|bestaat al|już|уже|вже|redan|allerede|zaten|已存在|已被|すでに|既に|이미`)

var failure = NewList(`error|errors|failed|failure|fails|unsuccessful*|could not|couldnt|unable to|went wrong|try again|try later|come back later|unfortunately|sorry|oops|whoops|uh oh
declined|rejected|denied|refused|forbidden|unauthorized|unauthorised|invalid|incorrect|not valid|not allowed|not permitted|not found|not possible|there is a problem
there was a problem|there were problems|a problem occurred|an issue occurred|there was an issue|having trouble|timed out|has expired|session expired|page expired|too many|unavailable|not available
no longer|exception|traceback|bad request|bad gateway|under maintenance|down for maintenance|sold out|out of stock|fully booked|insufficient|please correct|please fix|did not go through|didnt go through
didnt work|did not work|flagged as spam|marked as spam|been blocked|was blocked|been discarded|were discarded|rolled back|no changes were|are offline|youre offline|verify you are human|prove you are human
fehler|fehlgeschlagen|fehlerhaft*|ungültig*|leider|schiefgelaufen|schiefgegangen|konnte nicht|konnten nicht|abgelehnt|abgelaufen|erneut versuchen|versuchen sie es|nicht möglich
erreur*|échec|échoué*|invalide*|impossible|refusé*|réessayer|réessayez|malheureusement|désolé*|a expiré|incorrecte|pas pu
errores|fallo|falló|fallid*|inválid*|no válid*|no es válid*|no se pudo|no se ha|no se han|no se puede|no pudimos|no hemos podido|no fue|no ha sido|no se guard*|no se envi*|rechazad*|lo sentimos|inténtalo de nuevo|inténtelo de nuevo|incorrect*|salió mal
erro|erros|falha|falhou|não foi possível|recusad*|tente novamente|infelizmente|deu errado|incorret*
errore|errori|fallit*|non valid*|impossibil*|rifiutat*|riprova*|purtroppo|spiacenti|non è stato possibil*|andato storto|non riuscit*
fout|fouten|foutmelding|mislukt|ongeldig*|helaas|misgegaan|ging iets mis|geweigerd|probeer het|onjuist*
błąd|błęd*|nie udało|nieprawidłow*|niepoprawn*|niestety|spróbuj ponownie|odrzucon*|chyba|chybu|chybě|nepodařilo|nepodarilo|neplatn*|bohužel|selhal*
ошибк*|не удалось|неверн*|некорректн*|недопустим*|к сожалению|отклонен*|пошло не так|повторите попытку|помилк*|не вдалося|невірн*|на жаль|грешка
misslyckades|ogiltig*|tyvärr|gick fel|ett fel|kunde inte|fejl|mislykkedes|ugyldig*|desværre|kunne ikke|feil|mislyktes|dessverre|virhe*|epäonnistui|valitettavasti
hata|hatası|hatalı|başarısız|geçersiz|maalesef|tekrar deneyin|gönderilemedi|kaydedilemedi|hiba|hibás|sikertelen|érvénytelen|eroare|eșuat*|nevalid*|σφάλμα|απέτυχε|αποτυχία|greška|pogreška|napaka|klaida|kļūda|viga
gagal|kesalahan|ralat|maaf|lỗi|thất bại|không thể|không hợp lệ|hitilafu|imeshindwa|خطأ|فشل*|تعذر|غير صالح|غير صحيح|عذرا|خطا|ناموفق|שגיאה|נכשל*|त्रुटि|विफल|असफल|अमान्य|ত্রুটি|ব্যর্থ
错误|錯誤|失败|失敗|无效|無效|无法|無法|出错|出錯|抱歉|未能|不正确|不正確|未成功|不成功|未保存|请重试|异常|エラー|できません|無効|正しくありません|申し訳|されていません|されませんでした|오류|실패|수 없습니다|올바르지|유효하지|않았습니다|죄송|ผิดพลาด|ล้มเหลว|ไม่สำเร็จ|ไม่สามารถ|ไม่ถูกต้อง`)

var complaint = NewList(`required|must|cannot|cant|taken|in use|expired|missing|too short|too long|too large|too weak|at least|not match|dont match|doesnt match|wrong|please enter|please select
please choose|please provide|please fill|please accept|please sign in|please log in|sign in to continue|log in to continue|sign in again|log in again|is closed|are closed|is full|limit|exceed*|locked|suspended|captcha|not accept*|not support*|not recogni*|unknown
erforderlich|pflichtfeld|muss|vergeben|falsch*|bitte geben|obligatoire|requis*|doit|veuillez|obligatori*|requerid*|debe|en uso|obrigatóri*|deve|em uso|obbligatori*|verplicht|moet|wymagan*|zajęt*|обязательн*|занят*
povinn*|obligatorisk*|påkrævet|pakollinen|zorunlu|gerekli|kötelező|wajib|bắt buộc|مطلوب|חובה|आवश्यक|必填|不能|请输入|請輸入|必須|入力してください|필수|입력해|กรุณา`)

var thanks = NewList(`thank*|thx|cheers|congratulations|congrats|welcome|danke*|vielen dank|willkommen|merci|bienvenue|gracias|bienvenid*|obrigad*|bem vind*|grazie|benvenut*|bedankt|dank je|dank u|welkom
dziękuj*|děkuj*|ďakuj*|спасибо|благодар*|добро пожаловать|дякуємо|tack|tak for|mange tak|takk|kiitos|teşekkür*|köszön*|mulțum*|ευχαριστ*|hvala|ačiū|paldies|aitäh|täname|terima kasih|cảm ơn|salamat|asante|diolch|gràcies
شكرا|با تشکر|متشکر*|سپاس*|תודה|धन्यवाद|ধন্যবাদ|நன்றி|谢谢|謝謝|感谢|感謝|欢迎|歡迎|ありがとう|ようこそ|감사|환영|ขอบคุณ`)

var success = NewList(`success*|succeeded|saved|sent|submitted|received|created|updated|added|changed|deleted|removed|registered|subscribed|unsubscribed|confirmed|completed|is complete|registration complete
order complete|application complete|payment complete|done|booked|reserved|placed|posted|published|recorded|accepted|approved|scheduled|uploaded|applied|stored|logged|filed|paid|enrolled|renewed|cancelled|canceled|queued|invited|delivered
signed in|signed up|all set|youre in|you are in|on the list|on its way|on the way|be in touch|get back to you|check your email|check your inbox|got it|we got your|weve got your|we have your|see you|good to go|noted|you are subscribed|youre going|hear from us|well call|we will call|we will contact|well contact|we will reply|well reply|was opened|was raised|was issued|is ready|is live|now active
erfolgreich*|gespeichert|gesendet|versendet|verschickt|abgeschickt|übermittelt|erhalten|eingegangen|erstellt|angelegt|aktualisiert|hinzugefügt|bestätigt|gebucht|geändert|gelöscht|abgeschlossen|angemeldet|übernommen
succès|réussi*|enregistré*|envoyé*|reçu|reçue|créé|créée|mis à jour|mise à jour|mises à jour|ajouté*|confirmé|confirmée|supprimé*|pris en compte|prise en compte|transmis*|sauvegardé*
éxito|exitos*|correctamente|guardad*|enviad*|recibid*|cread*|actualizad*|registrad*|confirmad*|añadid*|completad*|eliminad*|realizad*|listo|sucesso|salvo|salva|salvos|salvas|recebid*|criad*|atualizad*|cadastrad*|concluíd*
salvat*|inviat*|ricevut*|creato|creata|aggiornat*|confermat*|completat*|registrat*|succes|succesvol|gelukt|opgeslagen|verzonden|verstuurd|ontvangen|aangemaakt|bijgewerkt|bevestigd|toegevoegd
pomyślnie|sukces|zapisan*|wysłan*|utworzon*|przyjęt*|zaktualizowan*|úspěšn*|úspešn*|uložen*|odeslán*|odoslan*|успешн*|сохранен*|отправлен*|принят*|создан*|получен*|обновлен*|оформлен*|готово|успішн*|збережен*|надіслан*|отриман*
sparat*|sparad*|skickat*|skickad*|mottag*|gemt|sendt|modtaget|lagret|mottatt|tallennettu|lähetetty|onnistui|vastaanotettu|başarıyla|başarılı|kaydedildi|gönderildi|alındı|oluşturuldu|güncellendi|sikeres*|elmentve|mentve|elküld*|trimis*|επιτυχ*|αποθηκεύτηκ*|uspješn*|uspešn*|sėkming*|veiksmīg*|edukalt
berhasil|berjaya|tersimpan|terkirim|disimpan|thành công|đã lưu|đã gửi|đã được|بنجاح|تم|تمت|موفقیت|ثبت شد|בהצלחה|נשמר*|נשלח*|התקבל*|सफल*|সফল*
成功|已保存|已儲存|已提交|已发送|已發送|已送出|已收到|已更新|已创建|已完成|完了|保存しました|送信しました|登録しました|更新しました|されました|受け付けました|承りました|완료|되었습니다|성공|สำเร็จ|เรียบร้อย|บันทึกแล้ว`)

var working = NewList(`saving|sending|submitting|loading|processing|uploading|working|please wait|one moment|just a moment|checking|verifying|creating|updating|redirecting|signing in|logging in|being
bitte warten|einen moment|en cours|patienter|patientez|chargement|guardando|enviando|cargando|procesando|salvando|aguarde|carregando|in corso|attendere|bezig|even geduld|wysyłanie|zapisywanie|отправка|сохранение|загрузка|подождите
正在|提交中|保存中|处理中|加载中|送信中|処理中|처리 중|저장 중`)
