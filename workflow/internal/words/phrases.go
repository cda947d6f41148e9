//nolint:misspell // these are other languages
package words

var personal = NewList(`your|we|sorry|unfortunately|please|try|went wrong|occurred|could not|couldnt|unable|save|saving|send|sending|submi*|payment|card|order|request|form
ihre|ihr|dein*|wir|leider|bitte|aufgetreten|votre|vos|nous|veuillez|survenue|tu|su|sus|se pudo|seu|sua|ocorreu|tuo|tua|uw|je|ваш*|не удалось|произошла`)

var conditional = NewList(`if|should you|in case|unless|when|once|wenn|falls|sollte*|bei problemen|si|en cas|en caso|caso|se non|se você|als|indien|mocht
jeśli|jeżeli|если|якщо|om du|hvis|jos|pokud|eğer|jika|nếu|إذا|אם|अगर|यदि|如果|如有|若|もし|หาก`)

// An instruction tells of nothing done: "Enter the code that was sent".
var instruction = NewList(`enter|please enter|select|please select|choose|use|make sure`)

var conditionalAnywhere = NewList(`場合|경우`)

var harmless = NewList(`no error|no errors|0 errors|0 failed|without error|without errors|no problem|no problems|cant wait|cannot wait|do not reply|dont forget
do not hesitate|dont hesitate|not be shared|cannot be undone|cant be undone|sorry to see you go|sorry to hear|sorry for the|report an error|reporting the error|reporting this error|reporting an error|report a problem
error report|no further action is required|no action is required|no action required|required fields|indicates required|keine fehler|ohne fehler|aucune erreur
sans erreur|sin errores|sem erros|nessun errore|geen fouten|без ошибок|signed out successfully|logged out successfully|successfully logged out|successfully signed out|logged out
thanks for your patience|thank you for your patience|thank you for your understanding`)

var negation = NewList(`not|never|nothing|wasnt|werent|hasnt|havent|isnt|didnt|wont|cannot|cant|nicht|nichts|pas|não|non|niet|nie|не|inte|ej|ikke|ei|nem|nu a|nu s|nu au|nu am|nu este|nu e|nebyl*|δεν|tidak|belum|không|chưa|لم|לא|नहीं
none|no changes|no data|no message|no file*|no record*|no rows|no email*|no payment|no order|no enviad*|no guardad*|no recibid*|no registrad*|no completad*|no confirmad*|no realizad*
kein|keine|aucun|aucune|ningún|ninguna|nenhum|nenhuma|nessun|nessuna|geen|inga|ingen|ekki|nije|nisu|није|ni bil*|ni uspe*|nebol*|není|nebuvo|netika|nav|nuk|hindi na*|لن
n'a pu|n'ont pu|no pudo|no puede|no pudieron|tak terkirim|tak tersimpan|nincs|nicio|niciun`)

// lateNegation follows its verb.
var lateNegation = NewList(`inte|ej|ikke|ekki|niet|olmadı|olamadı|değil*|नहीं|نہیں|হয়নি|نبود|نشد`)

// future puts off what follows it, or makes a rule of it.
var future = NewList(`will be|to be|must be|can be|may be|should be|only be|is only|are only|to have|to get|being|not yet|before|wird|sera|seront|será|serán|serão|sarà|zostanie|будет`)

// otherwise puts a word of success at another time or in other hands.
var otherwise = NewList(`last saved|last updated|days ago|day ago|hours ago|hour ago|minutes ago|weeks ago|months ago|years ago|yesterday|recently|by someone|by another|success stor*|where your
zuletzt|kürzlich|récemment|recientemente|recentemente|недавно|最近|최근|完了まで|完了前|완료 전|this device only|only on this device|saved locally|saved offline`)

var already = NewList(`already|bereits|schon|déjà|già|al in gebruik|al geregistreerd|bestaat al|już|уже|вже|redan|allerede|zaten|已存在|已被|すでに|既に|이미 사용|이미 등록|이미 존재|이미 가입|이미 신청|이미 접수|이미 처리|이미 완료
již|už|már|ήδη|već|већ|вече|nú þegar|jo käytössä|jo olemassa|jo rekisteröity|مسبقا|بالفعل|مستخدم من قبل|مسجل من قبل|قبلا|כבר|पहले से|ইতিমধ্যে|trước đó|đã tồn tại|đã được sử dụng|đã có người|箱已注册|号已注册|箱已註冊|ถูกใช้|อยู่แล้ว|imeshachukuliwa|중복되었
previously submitted|previously registered|submitted previously`)

// A word of perfect may mean no more than "now" or "has been". It means "already"
// beside one of occupied.
var (
	perfect  = NewList(`ya|já|sudah|jau|juba|tayari|another account|another user`)
	occupied = NewList(`existe|registered|registrad*|cadastrad*|en uso|em uso|utilizad*|usad*|suscrit*|inscrit*|terdaftar|digunakan|dipakai|užimt*|naudojam*|aizņemt*|kasutusel|imesajiliwa`)
)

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
错误|錯誤|失败|失敗|无效|無效|无法|無法|出错|出錯|抱歉|未能|不正确|不正確|未成功|不成功|未保存|请重试|异常|エラー|できません|無効|正しくありません|申し訳|されていません|されませんでした|오류|실패|수 없습니다|올바르지|유효하지|않았습니다|죄송|ผิดพลาด|ล้มเหลว|ไม่สำเร็จ|ไม่สามารถ|ไม่ถูกต้อง
removed as spam|payment cancelled|payment canceled|payment was cancelled|payment was canceled|has closed|abgebrochen|problème est survenu|ocurrido un problema|hubo un problema|ocorreu um problema|houve um problema|verificato un problema
nie powiodł*|wygasł*|wystąpił problem|nezdařil*|nezdaril*|vypršel*|истек|истекла|истекло|неуспешн*|відхилен*|gik galt|gikk galt|villa kom|ekki tókst|mistókst|ei onnistunut|ei voitu|ebaõnnestu*|ei õnnestunud|nepavyko|neizdevās
nem sikerült|nem tudtuk|nu am putut|nu s a putut|respins*|δεν ήταν δυνατ*|απορρίφθηκε|nije uspjel*|nije uspel*|neuspješn*|neuspešn*|ni uspel*|gabim|dështoi|no s'ha pogut
oluşturulamadı|tamamlanamadı|yapılamadı|iletilemedi|güncellenemedi|alınamadı|gerçekleştirilemedi|reddedildi|sorun oluştu|süreniz doldu|süresi doldu|ditolak|telah kedaluwarsa|haujatumwa|haikufanikiwa|samahani|từ chối|đã hết hạn|thử lại
تم رفض|تم تجاوز|تم حظر|انتهت الجلسة|انتهت صلاحية|لم يتم|ناکام|ارسال نشد|ثبت نشد|ذخیره نشد|נדחה|נדחתה|नहीं हो सक*|क्षमा करें|पुनः प्रयास|अस्वीक*|பிழை|தோல்வி*|లోపం|విఫల*
没有成功|沒有成功|没成功|未完成|未提交|未发送|没有保存|稍后再试|稍後再試|已过期|已過期|被拒|拒否され|却下され|中断され|ロックされ|ブロックされ|不正な|期限が切れ|期限切れ|もう一度お試し|再度お試し|完了していません|完了しておりません
만료되었|거부되었|거절되었|초과되었|마감되었|차단되었|중단되었|지 못했|다시 시도|ไม่เรียบร้อย|ลองอีกครั้ง|ลองใหม่|หมดอายุแล้ว|ถูกปฏิเสธ
changes reverted|been reverted|were reverted|scheduled maintenance is|be back soon|survey has ended|survey is closed|form is closed|registration is closed|registration has ended|applications are closed|submissions are closed|deadline has passed|not accepting
しませんでした|되지 않음|name is reserved|username is reserved|was just booked|was just taken`)

var complaint = NewList(`required|must|cannot|cant|taken|in use|expired|missing|too short|too long|too large|too weak|at least|not match|dont match|doesnt match|wrong|please enter|please select
please choose|please provide|please fill|please accept|please sign in|please log in|sign in to continue|log in to continue|sign in again|log in again|is closed|are closed|is full|limit|exceed*|locked|suspended|captcha|not accept*|not support*|not recogni*|unknown
erforderlich|pflichtfeld|muss|vergeben|falsch*|bitte geben|obligatoire|requis*|doit|veuillez|obligatori*|requerid*|debe|en uso|obrigatóri*|deve|em uso|obbligatori*|verplicht|moet|wymagan*|zajęt*|обязательн*|занят*
povinn*|obligatorisk*|påkrævet|pakollinen|zorunlu|gerekli|kötelező|wajib|bắt buộc|مطلوب|חובה|आवश्यक|必填|不能|请输入|請輸入|必須|入力してください|필수|입력해|กรุณา
nie można|nelze|nie je možné|невозможно|неможливо|nije moguće|nem lehet|tidak dapat|لا يمكن|לא ניתן|foglalt|χρησιμοποιείται|käytössä|kullanılıyor|kullanımda|obavezn*|privalom*|kohustuslik*`)

var thanks = NewList(`thank*|thx|cheers|congratulations|congrats|welcome|danke*|vielen dank|willkommen|merci|bienvenue|gracias|bienvenid*|obrigad*|bem vind*|grazie|benvenut*|bedankt|dank je|dank u|welkom
dziękuj*|děkuj*|ďakuj*|спасибо|благодар*|добро пожаловать|дякуємо|tack|tak for|mange tak|takk|kiitos|teşekkür*|köszön*|mulțum*|ευχαριστ*|hvala|ačiū|paldies|aitäh|täname|terima kasih|cảm ơn|salamat|asante|diolch|gràcies
شكرا|با تشکر|متشکر*|سپاس*|תודה|धन्यवाद|ধন্যবাদ|நன்றி|谢谢|謝謝|感谢|感謝|欢迎|歡迎|ありがとう|ようこそ|감사|환영|ขอบคุณ
þakka*|faleminderit|eskerrik asko|dankie|շնորհակալ*|გმადლობთ|рахмет|təşəkkür*|شکریہ|ధన్యవాద*|ಧನ್ಯವಾದ*|നന്ദി|આભાર`)

var success = NewList(`success*|succeeded|saved|sent|submitted|imported|received|created|updated|added|changed|deleted|removed|registered|subscribed|unsubscribed|confirmed|completed|is complete|registration complete
order complete|application complete|payment complete|done|booked|reserved|placed|posted|published|recorded|accepted|approved|scheduled|uploaded|applied|stored|logged|filed|paid|enrolled|renewed|cancelled|canceled|queued|invited|delivered
signed in|signed up|all set|youre in|you are in|on the list|on its way|on the way|be in touch|get back to you|check your email|check your inbox|got it|we got your|weve got your|we have your|see you|good to go|noted|you are subscribed|youre going|hear from us|well call|we will call|we will contact|well contact|we will reply|well reply|was opened|was raised|was issued|is ready|is live|now active
erfolgreich*|gespeichert|gesendet|versendet|verschickt|geschickt|abgeschickt|übermittelt|erhalten|eingegangen|erstellt|angelegt|aktualisiert|hinzugefügt|bestätigt|gebucht|geändert|gelöscht|abgeschlossen|angemeldet|übernommen
succès|réussi*|enregistré|enregistrée|enregistrés|enregistrées|envoyé|envoyée|envoyés|envoyées|reçu|reçue|créé|créée|mis à jour|mise à jour|mises à jour|ajouté|ajoutée|ajoutés|ajoutées|confirmé|confirmée|supprimé|supprimée|supprimés|supprimées|pris en compte|prise en compte|transmis|transmise|transmises|sauvegardé|sauvegardée|sauvegardés|sauvegardées
éxito|exitos*|correctamente|guardad*|enviad*|recibid*|cread*|actualizad*|registrad*|confirmad*|añadid*|completad*|eliminad*|realizad*|listo|sucesso|salvo|salva|salvos|salvas|recebid*|criad*|atualizad*|cadastrad*|concluíd*
salvat|salvato|salvata|salvati|salvate|inviat*|ricevut*|creato|creata|aggiornat*|confermat*|completat*|registrato|registrata|registrati|registrate|succes|succesvol|gelukt|opgeslagen|verzonden|verstuurd|ontvangen|aangemaakt|bijgewerkt|bevestigd|toegevoegd
pomyślnie|sukces|zapisan*|wysłan*|utworzon*|przyjęt*|zaktualizowan*|úspěšn*|úspešn*|uložen*|odeslán*|odoslan*|успешн*|сохранен*|отправлен*|принят*|создан*|получен*|обновлен*|оформлен*|готово|успішн*|збережен*|надіслан*|отриман*
sparat*|sparad*|skickat*|skickad*|mottag*|gemt|sendt|modtaget|lagret|mottatt|tallennettu|lähetetty|onnistui|vastaanotettu|başarıyla|başarılı|kaydedildi|gönderildi|alındı|oluşturuldu|güncellendi|sikeres*|elmentve|mentve|elküldve|elküldtük|elküldte|elküldted|trimis*|επιτυχ*|αποθηκεύτηκ*|uspješn*|uspešn*|sėkming*|veiksmīg*|edukalt
berhasil|berjaya|tersimpan|terkirim|disimpan|thành công|đã lưu|đã gửi|بنجاح|موفقیت|ثبت شد|בהצלחה|נשמר*|נשלח*|התקבל*|सफल*|সফল*
成功|已保存|已儲存|已提交|已发送|已發送|已送出|已收到|已更新|已创建|已完成|完了|保存しました|送信しました|登録しました|更新しました|受け付けました|承りました|완료|성공|สำเร็จ|เรียบร้อย|บันทึกแล้ว
have your message|have your request|with our team|on our mailing list|wir melden uns|wurden übertragen|wurde übertragen|validée|validées|effectué|effectuée|effectuées|modifié|modifiée|modifiées|nos pondremos en contacto|aplicados|modificad*|recebemos|efetuad*|gravad*|alterad*|effettuat*|aggiunto|verwerkt|gewijzigd|aangemeld
otrzymaliśmy|dodano|dodany|dodana|założon*|zachowan*|zmienion*|przesłan*|zarejestrowan*|přijat|přijata|přijato|prijatý|vytvořen*|aktualizován*|зарегистрирован*|добавлен*|изменен*|прийнят*|оновлен*|створен*|додано|изпратен*|запазен*|послат*|сачуван*
skapats|skapades|tagit emot|uppdaterats|uppdaterad*|registrerad*|opdateret|oprettet|opprettet|oppdatert|móttekin*|móttekið|vistað*|päivitetty|luotu|lisätty|vastaanottaneet|salvestatud|saadetud|uuendatud|išsaugota|išsaugotas|išsaugoti duomenys|duomenys išsaugoti|pakeitimai išsaugoti|išsiųsta|išsiųstas|gauta|gautas|atnaujinta|atnaujintas|saglabāts|saglabāta|saglabāti|saglabātas|nosūtīts|nosūtīta|saņemts|saņemta
megkaptuk|rögzítettük|frissítve|mentettük|létrehozva|fost primit*|am primit|fost creat*|actualizat*|înregistrat*|στάλθηκ*|εστάλη|καταχωρήθηκ*|ολοκληρώθηκ*|υποβλήθηκ*|λάβαμε|poslan|poslana|poslano|spremljen*|sačuvan*|zaprimljen*|shranjen*|u dërgua|u ruajt|s'ha enviat|s'ha desat
iletildi|iletilmiştir|tamamlandı|tamamlanmıştır|alınmıştır|kaydedilmiştir|gönderilmiştir|oluşturulmuştur|güncellenmiştir|eklendi|kami terima|telah diterima|diperbarui|dikirim|dihantar|ditambahkan|naipadala|matagumpay|umetumwa|imetumwa|zimehifadhiwa|imehifadhiwa|umepokelewa|umefanikiwa
đã được lưu|đã được gửi|đã nhận|đã được nhận|đã cập nhật|đã được cập nhật|đã ghi nhận|đã được ghi nhận|đã tiếp nhận|đã được tiếp nhận|đã tạo|đã được tạo|đã thêm|đã được thêm|đã xóa|đã được xóa|đã xác nhận|đã được xác nhận|hoàn tất
تم حفظ*|تم الحفظ|تم إرسال*|تم الإرسال|تم استلام*|تم الاستلام|تم تحديث*|تم التحديث|تم إنشاء*|تم الإنشاء|تم تسجيل*|تم التسجيل|تم تأكيد*|تم التأكيد|تم إضافة*|تم الإضافة|تم حذف*|تم الحذف|تم تعديل*|تم التعديل|تم تغيير*|تم التغيير|تم تقديم*|تم التقديم|تم حجز*|تم الحجز|تم دفع*|تم الدفع|تم اشتراك*|تم الاشتراك|تم نشر*|تم النشر|تم قبول*|تم القبول|تم رفع*|تم الرفع|تمت إضافة|تمت الإضافة|تمت العملية
ارسال شد|ذخیره شد|دریافت شد|بھیج دیا گیا|کامیابی|עודכן|עודכנו|עודכנה|भेज दिया गया|भेजा गया|सहेजा गया|सहेजे गए|प्राप्त हो गया|प्राप्त हुआ|दर्ज हो गया|जमा हो गया|পাঠানো হয়েছে|সংরক্ষিত হয়েছে|வெற்றிகரமாக|విజయవంతంగా
保存されました|保存いたしました|送信されました|送信いたしました|登録されました|登録いたしました|更新されました|更新いたしました|作成されました|作成しました|作成いたしました|追加されました|追加しました|追加いたしました|削除されました|削除しました|削除いたしました|変更されました|変更しました|変更いたしました|投稿されました|投稿しました|投稿いたしました|確定されました|確定しました|確定いたしました|受理されました|受理しました|受理いたしました|受付されました|受付しました|受付いたしました|反映されました|反映しました|反映いたしました|予約されました|予約しました|予約いたしました|公開されました|公開しました|公開いたしました
저장되었|저장됐|저장했|저장됨|등록되었|등록됐|등록했|등록됨|접수되었|접수됐|접수했|접수됨|전송되었|전송됐|전송했|전송됨|발송되었|발송됐|발송했|발송됨|제출되었|제출됐|제출했|제출됨|수정되었|수정됐|수정했|수정됨|변경되었|변경됐|변경했|변경됨|삭제되었|삭제됐|삭제했|삭제됨|생성되었|생성됐|생성했|생성됨|추가되었|추가됐|추가했|추가됨|신청되었|신청됐|신청했|신청됨|예약되었|예약됐|예약했|예약됨|업데이트되었|업데이트됐|업데이트했|업데이트됨|반영되었|반영됐|반영했|반영됨|처리되었|처리됐|처리했|처리됨|가입되었|가입됐|가입했|가입됨
已经收到|已經收到|已生效|已新增|已添加|已修改|已删除|已刪除|已受理|ส่งแล้ว|ส่งข้อความแล้ว|ส่งข้อมูลแล้ว|เราได้รับ
has been reset|was reset|emailed you|been assigned|payment authorised|payment authorized|zurückgesetzt|aufgenommen|réinitialisé|efectuad*|restablecid*|inoltrat*|bize ulaştı|değiştirildi|vaihdettu|وصلتنا|सबमिट हो गया|पूरा हुआ|đã được thay đổi|telah selesai|已重置
設定されました|受け付けられました|届きました|適用されました|発行されました|提出されました|申請されました|설정되었|작성되었|적용되었|발급되었|전달되었|확정되었`)

// verbalNouns begin like a word of success, and head a form or name its button.
var verbalNouns = NewList(`сохранени*|отправлени*|приняти*|принять|создани*|получени*|обновлени*|оформлени*|добавлени*|изменени*|збереженн*|отриманн*|оновленн*|створенн*|прийнятт*|прийняти
zapisanie|zapisania|wysłanie|wysłania|przesłanie|przyjęcie|zachowanie|uložení|odeslání|vytvoření|odoslanie|uloženie|mottagare*|successor*|succession|successiv*`)

var working = NewList(`saving|sending|submitting|loading|processing|uploading|working|please wait|one moment|just a moment|checking|verifying|creating|updating|redirecting|signing in|logging in|being
bitte warten|einen moment|en cours|patienter|patientez|chargement|guardando|enviando|cargando|procesando|salvando|aguarde|carregando|in corso|attendere|bezig|even geduld|wysyłanie|zapisywanie|отправка|сохранение|загрузка|подождите
正在|提交中|保存中|处理中|加载中|送信中|処理中|처리 중|저장 중`)
