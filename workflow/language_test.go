package workflow_test

import (
	"strings"
	"testing"

	. "github.com/readback-mcp/readback/workflow"
)

// The messages are model-written and model-labelled.
//
//nolint:misspell // these are other languages
const (
	confirmations = `We've received your enquiry|Your request is with our team now|You're on our mailing list|Your subscription has been cancelled|Entry logged|Your order was placed and will be shipped soon|Votre message a été envoyé et sera traité
Wir haben Ihre Nachricht erhalten|Wir melden uns in Kürze|Ihre Daten wurden übertragen
Nous avons bien reçu votre demande|Votre inscription est validée|Modifications effectuées
Hemos recibido tu solicitud|Tu pedido ya está confirmado|Nos pondremos en contacto contigo|Cambios aplicados
Recebemos a sua mensagem|Cadastro efetuado|Dados gravados
Abbiamo ricevuto la tua richiesta|Modifiche effettuate
Uw aanmelding is verwerkt|Je gegevens zijn gewijzigd
Otrzymaliśmy Twoją wiadomość|Dodano komentarz|Konto zostało założone|Zmiany zostały zachowane
Vaše zpráva byla přijata|Účet byl vytvořen|Údaje boli aktualizované
Ваша заявка зарегистрирована|Комментарий добавлен|Вашу заявку прийнято|Дані оновлено|Съобщението е изпратено|Порука је послата
Ditt konto har skapats|Vi har tagit emot ditt meddelande|Din profil er opdateret|Kontoen er opprettet|Skilaboðin hafa verið móttekin|Breytingar vistaðar
Tiedot päivitetty|Tallennus onnistui|Olemme vastaanottaneet viestisi|Andmed on salvestatud|Sõnum saadetud
Duomenys išsaugoti|Jūsų užklausa gauta|Žinutė išsiųsta|Izmaiņas saglabātas|Ziņa nosūtīta
Üzenetét megkaptuk|Adatait rögzítettük|Mesajul a fost primit|Contul a fost creat|Το μήνυμά σας στάλθηκε|Η αίτησή σας καταχωρήθηκε
Vaša poruka je poslana|Promjene su spremljene|Podatki so shranjeni|Mesazhi u dërgua|El missatge s'ha enviat
Talebiniz iletilmiştir|Kaydınız tamamlandı|Başvurunuz alınmıştır|Bilgileriniz kaydedilmiştir
Pesan Anda telah kami terima|Profil telah diperbarui|Mesej anda telah dihantar|Naipadala na ang iyong mensahe|Ujumbe wako umetumwa|Taarifa zimehifadhiwa
Chúng tôi đã nhận được tin nhắn của bạn|Đã cập nhật thông tin|Yêu cầu của bạn đã được ghi nhận|Đăng ký hoàn tất
تم استلام طلبك|تم الحفظ|پیام شما ارسال شد|اطلاعات ذخیره شد|آپ کا پیغام بھیج دیا گیا ہے|הפרטים עודכנו
आपका संदेश भेज दिया गया है|बदलाव सहेजे गए|आपका आवेदन प्राप्त हो गया है|আপনার বার্তা পাঠানো হয়েছে|வெற்றிகரமாக சேமிக்கப்பட்டது
ご予約が確定しました|変更が保存されました|お申し込みを受付いたしました|追加しました|저장했습니다|문의가 접수되었습니다|변경 사항이 저장됨
我们已经收到您的留言|修改已生效|已新增一筆資料|ส่งข้อความแล้ว|เราได้รับข้อมูลของคุณแล้ว`

	refusals = `No changes saved|Your payment was cancelled|This address is registered to another account|Your message was removed as spam|Registration has closed|Votre message n'a pu être envoyé|送信は完了しませんでした|None of the rows were imported
Keine Änderungen gespeichert|Diese Adresse wird schon verwendet|Der Vorgang wurde abgebrochen
Aucune modification enregistrée|Adresse déjà enregistrée|Un problème est survenu
Este correo ya ha sido registrado|El correo ya se encuentra registrado|Mensaje no enviado|Ha ocurrido un problema|Ningún cambio guardado
E-mail já cadastrado|Nenhuma alteração foi salva|Ocorreu um problema
Nessuna modifica salvata|Indirizzo già registrato
Dit adres is al geregistreerd|Er zijn geen wijzigingen opgeslagen
Nie można zapisać zmian|Sesja wygasła|Wystąpił problem
Zprávu nelze odeslat|E-mail je již registrován|Uložení se nezdařilo
Невозможно сохранить данные|Сессия истекла|Заявку відхилено|Съобщението не беше изпратено|Неуспешно изпращане
Ändringarna sparades inte|Meddelandet skickades inte|Noget gik galt|Noe gikk galt|Villa kom upp|Ekki tókst að vista
Tallennus ei onnistunut|Tämä osoite on jo käytössä|Viestiä ei voitu lähettää|Salvestamine ebaõnnestus|See aadress on juba kasutusel
Nepavyko išsaugoti|Adresas jau užimtas|Neizdevās saglabāt
Az üzenetet most nem tudtuk továbbítani|Ez a cím már foglalt|A mentés nem sikerült|Nu am putut salva datele|Adresa este deja înregistrată|Η διεύθυνση χρησιμοποιείται ήδη|Δεν ήταν δυνατή η αποθήκευση
Slanje nije uspješno|Poruka nije poslana|Shranjevanje ni uspelo|Ndodhi një gabim|No s'ha pogut enviar
İşlem başarılı olmadı|Kayıt oluşturulamadı|Talebiniz reddedildi|Bir sorun oluştu|Oturum süreniz doldu
Email sudah terdaftar|Permintaan ditolak|Hindi naipadala ang mensahe|Barua pepe imeshachukuliwa|Ujumbe haujatumwa
Email này đã được sử dụng|Địa chỉ đã được đăng ký trước đó|Yêu cầu bị từ chối|Phiên làm việc đã hết hạn
تم رفض الطلب|تم تسجيل هذا البريد مسبقاً|تم تجاوز الحد المسموح|انتهت الجلسة|لم يتم الحفظ|پیام ارسال نشد|این ایمیل قبلا ثبت شده است|הכתובת כבר רשומה
भुगतान सफल नहीं हुआ|आपका अनुरोध पूरा नहीं हो सका|यह ईमेल पहले से पंजीकृत है|আবেদন সফল হয়নি|பிழை ஏற்பட்டது
リクエストが拒否されました|処理が中断されました|登録はまだ完了していません|しばらく経ってからもう一度お試しください|アカウントがロックされました|不正な操作が検出されました
세션이 만료되었습니다|요청이 거부되었습니다|허용 횟수가 초과되었습니다|접수가 마감되었습니다|중복되었습니다|결제가 완료되지 못했습니다
该邮箱已注册|提交没有成功|操作过于频繁，请稍后再试|登录已过期|อีเมลนี้ถูกใช้แล้ว|ข้อมูลยังไม่เรียบร้อย`

	// These hold a word that objects in another language, or without its accent.
	falseFriends = `Danke schön, Ihre Nachricht ist angekommen|Keine Sorge, alles wurde gespeichert|Cảm ơn bạn đã tham gia|Đã gửi, chúng tôi sẽ trả lời sớm|Ditt meddelande är nu skickat
Din besked er nu sendt|Seu pedido no site foi enviado|Order No 5 received|Saved Mar 3|提交成功，请勿重复提交|이미지가 저장되었습니다`

	// These only look like a word of success, or tell of something else.
	bystanders = `Registration|Envoyer|Enregistrer|Ajouter un contact|Оформление заказа|Создание заявки|Odeslání formuláře|Elküldés|Transmission|You have been logged out
Saved on this device only, not on the server|メンテナンスが開始されました|점검이 시작되었습니다|تم إيقاف الخدمة
Your post will be reviewed and published|登録完了まであと少しです|Recently added|Created 3 days ago|This record was changed by someone else|Applications are only accepted on weekdays|Enter the address where it was sent|Thanks for your patience`
)

// Words decide little. A refusal is never accepted, a confirmation is never
// refused, and the server's own record settles a confirmation in any language.
func TestLanguages(t *testing.T) {
	judge := func(message, body string) Verdict {
		o := saved()
		o.Exchanges[0].Body, o.Page.Notices = body, []Notice{{Text: message}}
		return Judge(o).Verdict
	}
	each := func(messages string) []string {
		return strings.FieldsFunc(messages, func(r rune) bool { return r == '|' || r == '\n' })
	}
	for _, message := range each(refusals + "|" + bystanders) {
		if judge(message, "{}") == Accepted {
			t.Errorf("%q is accepted", message)
		}
	}
	for _, message := range each(confirmations + "|" + falseFriends) {
		if got := judge(message, storedRecord); got != Accepted {
			t.Errorf("%q over the saved record: %s", message, got)
		}
	}
}
