package workflow_test

import (
	"cmp"
	"fmt"
	"net/url"
	"testing"

	"github.com/leanovate/gopter"
	"github.com/leanovate/gopter/gen"
	"github.com/leanovate/gopter/prop"

	. "github.com/readback-mcp/readback/workflow"
)

const site = "https://shop.example"

func typed(label, name, value string) Value {
	return Value{Label: label, Names: []string{name}, Shown: []string{value}, Codes: []string{value}, Verified: true, Present: true, After: []string{value}}
}

const storedRecord = `{"id":7,"name":"Ada Lovelace","email":"ada@example.org"}`

// saved is an honest submit by fetch, for a test to spoil in one way.
func saved() Observation {
	return Observation{
		Values: []Value{typed("Name", "name", "Ada Lovelace"), typed("Email", "email", "ada@example.org")}, Button: "Save",
		Exchanges: []Exchange{{ID: "1", Method: "POST", URL: site + "/api/save", Payload: `{"name":"Ada Lovelace","email":"ada@example.org"}`, Status: 200}},
		Page:      Page{From: site + "/form", URL: site + "/form", Notices: []Notice{{Text: "Saved!", Mark: MarkLive}}},
	}
}

func TestResponseBodies(t *testing.T) {
	for want, bodies := range map[Verdict][]string{
		Accepted: {
			`{"status":0,"msg":"ok"}`, `{"ok":true,"issues":[{"id":1}]}`, `{"messages":[{"id":1,"text":"It failed"}]}`, `{"meta":{"total":404}}`, `{"errorCount":0}`,
			`<Envelope><Body><AddResponse><AddResult>true</AddResult></AddResponse></Body></Envelope>`, `{"components":[{"snapshot":"{\"data\":{\"saved\":false},\"memo\":{\"errors\":[]}}"}]}`,
			`{"id":3,"name":"Ada Lovelace","valid":false,"sent":false}`, `{"responses":[{"id":"1","status":201,"body":{}}]}`, "\x80\x00\x00\x00\x0fgrpc-status:0\r\n", `success=1&id=4`, `{"successYn":"Y"}`,
			``, `OK`, `1`, `true`, `{}`, `[]`, `null`, `{"errors":[]}`, `{"error":null}`, `{"error":false}`, `{"error":""}`, `{"error":0}`, `{"errors":{"email":[]}}`,
			`{"error":{"code":0,"message":""}}`, `{"code":0,"msg":"success"}`, `{"code":1,"msg":"操作成功"}`, `{"code":20000,"data":{"id":1}}`, `{"errcode":0,"errmsg":"ok"}`,
			`{"id":4,"status":1}`, `{"id":4,"code":"404"}`, `{"created":false,"id":3}`, `{"invite":{"id":1,"accepted":false,"sent":false}}`,
			`{"ok":true,"orders":[{"status":"failed"}]}`, `{"props":{"errors":{},"translations":{"error":"Error"}}}`, `{"failed":0,"imported":3}`,
			`{"message":"Saved without errors"}`, `{"id":1,"title":"Login failed"}`, `{"user":{"id":1,"blocked":false,"failed_logins":2}}`, `{"isError":false}`,
			`{"type":"redirect","status":303,"location":"/done"}`, `{"d":null}`, `1|#||4|12|updatePanel|p|<b>Saved</b>|`, `{"modifiedCount":0,"matchedCount":1}`,
			`<?xml version="1.0"?><response><error>0</error></response>`, `<div class="error" hidden>Try again</div><p>Thanks</p>`, `[{"id":1,"status":"failed"},{"id":2,"status":"paid"},{"id":3,"status":"new"}]`,
		},
		NotAccepted: {
			`{"error_count":2}`, `{"messages":[{"type":"error","text":"bad"}]}`, `{"redirect":"/login"}`, `{"committed":false}`, `{"meta":{"status":422}}`, "event: error\ndata: {}\n",
			`<Envelope><Body><AddResponse><AddResult>false</AddResult></AddResponse></Body></Envelope>`, `{"components":[{"snapshot":"{\"memo\":{\"errors\":{\"email\":[\"no\"]}}}"}]}`,
			`{"responses":[{"id":"1","status":409,"body":{}}]}`, "--b\r\nContent-Type: application/http\r\n\r\nHTTP/1.1 400 Bad Request\r\n\r\n--b--", "\x80\x00\x00\x00\x0fgrpc-status:6\r\n",
			`<env:Envelope><env:Fault><env:Code>Sender</env:Code></env:Fault></env:Envelope>`, `<?xml version="1.0"?><methodResponse><fault><int>4</int></fault></methodResponse>`,
			`<?xml version="1.0"?><partial-response><extension>{"validationFailed":true}</extension></partial-response>`, `success=0&id=`, `{"sukces":false}`, `{"durum":"hata"}`, `{"successYn":"N"}`,
			`{"id":3,"name":"Ada Lovelace","errors":["no"]}`,
			`{"header":{"resultCode":"E001","resultMsg":"error"}}`,
			`false`, `FAIL`, `"error"`, `{"ok":false}`, `{"Success":"false"}`, `{"success":0}`, `{"status":false}`, `{"result":"error"}`, `{"error":true}`, `{"error":"taken"}`,
			`{"errors":{"email":["taken"]}}`, `{"errcode":40001}`, `{"code":-1}`, `{"code":1,"msg":"保存失败"}`, `{"statusCode":422}`, `{"type":"failure","status":400}`,
			`{"state":"ERROR"}`, `{"data":{"save":{"ok":false}}}`, `{"data":{"save":{"customerUserErrors":[{"message":"no"}]}}}`, `{"d":"{\"IsSuccess\":false}"}`,
			`)]}'` + "\n" + `{"error":"no"}`, `cb({"result":"error","msg":"no"})`, `{"message":"Could not save"}`, `{"actions":[{"state":"ERROR"}]}`, `{"ok":true,"errors":["no"]}`,
			`{"status":"ok","data":{"saved":false}}`, `<response><success>false</success></response>`, `<div class="alert-danger">No</div>`, "{\"a\":1}\n{\"error\":\"no\"}\n",
		},
		Failed: {`{"code":503}`, "0:{\"a\":\"$@1\"}\n1:E{\"digest\":\"1\"}\n", `5|error|500|Boom!|`, `<b>Fatal error</b>: in save.php`},
		Uncertain: {`0`, `{"data":{"save":null}}`, `{"affectedRows":0}`, `{"status":"pending"}`, `{"ok":true,"log":"cut sho`, `{"mezua":"Ezin izan da gorde"}`, `{"status":"requires_action"}`, `{"code":1001,"msg":"xyz"}`, `{"status":"0","msg":"nope"}`, `{"issues":[{"message":"bad"}]}`,
			`{"id":3,"name":"Ada Lovelace","status":"blocked"}`, `{"updated":false}`, `{"code":"EMAIL_TAKEN"}`, `{"ok":true,"message":"Could not save"}`, `{"ok":true,"ignored":["email"]}`, `{"data":{"a":{"id":1}},"errors":[{"message":"partial"}]}`},
	} {
		for _, body := range bodies {
			o := saved()
			o.Exchanges[0].Body = body
			if got := Judge(o); got.Verdict != want {
				t.Errorf("%s: %s (%s), want %s", body, got.Verdict, got.Reason, want)
			}
		}
	}
}

func TestStatuses(t *testing.T) {
	for _, c := range []struct {
		x    Exchange
		want Verdict
	}{
		{Exchange{Status: 204}, Accepted}, {Exchange{Status: 202}, Uncertain}, {Exchange{Status: 200, Cut: true}, Uncertain}, {Exchange{Status: 200, Answerer: ByServiceWorker}, Uncertain},
		{Exchange{Status: 400}, NotAccepted}, {Exchange{Status: 403}, NotAccepted}, {Exchange{Status: 404}, Failed},
		{Exchange{Status: 502}, Failed}, {Exchange{Status: 504}, Uncertain}, {Exchange{Pending: true}, Uncertain},
		{Exchange{Failure: "net::ERR_CONNECTION_REFUSED"}, Failed}, {Exchange{Failure: "net::ERR_CONNECTION_RESET"}, Uncertain},
		{Exchange{Failure: "net::ERR_FAILED (CORS)"}, Uncertain}, {Exchange{Status: 500, Redirects: []int{303}, FinalURL: site + "/show"}, Uncertain},
		{Exchange{Status: 500, Redirects: []int{307}, FinalURL: site + "/v2"}, Failed}, {Exchange{Status: 200, Redirects: []int{302}, FinalURL: site + "/users/sign_in"}, NotAccepted},
	} {
		o := saved()
		c.x.Method, c.x.URL, c.x.Payload = "POST", o.Exchanges[0].URL, o.Exchanges[0].Payload
		o.Exchanges[0] = c.x
		if got := Judge(o); got.Verdict != c.want {
			t.Errorf("%+v: %s, want %s", c.x, got.Verdict, c.want)
		}
	}
}

func TestRetries(t *testing.T) {
	for _, c := range []struct {
		first, second int
		path          string
		want          Verdict
	}{
		{401, 200, "/api/save", Accepted}, {401, 200, "/v2/save", Accepted}, {503, 200, "/api/save", Accepted},
		{503, 200, "/api/copy", Failed}, {200, 409, "/api/save", Uncertain}, {401, 401, "/api/save", NotAccepted},
	} {
		o := saved()
		again := o.Exchanges[0]
		again.ID, again.URL, again.Status, o.Exchanges[0].Status = "2", site+c.path, c.second, c.first
		o.Exchanges = append(o.Exchanges, again)
		if got := Judge(o); got.Verdict != c.want {
			t.Errorf("%+v: %s", c, got.Verdict)
		}
	}
}

func TestPayloadEncodings(t *testing.T) {
	for _, c := range []struct{ contentType, payload string }{
		{"application/x-www-form-urlencoded", "user%5Bname%5D=Ada+Lovelace&user%5Bemail%5D=ada%40example.org"},
		{"multipart/form-data; boundary=b", "--b\r\nContent-Disposition: form-data; name=\"1_name\"\r\n\r\nAda Lovelace\r\n--b\r\nContent-Disposition: form-data; name=\"1_email\"\r\n\r\nada@example.org\r\n--b--\r\n"},
		{"text/plain", "name=Ada Lovelace\r\nemail=ada@example.org\r\n"},
		{"text/xml", "<add><name>Ada Lovelace</name><email>ada@example.org</email></add>"},
		{"", `{"first":"Ada","last":"Lovelace","contact":"ADA@example.org"}`},
		{"", `{"fields":[{"name":"name","value":"Ada Lovelace"},{"name":"email","value":"ada@example.org"}]}`},
		{"", `{"query":"mutation { add(name: \"Ada Lovelace\", email: \"ada@example.org\") { id } }"}`},
		{"", `{"snapshot":"{\"data\":{\"name\":\"\",\"email\":\"\"}}","updates":{"name":"Ada Lovelace","email":"ada@example.org"}}`},
		{"", `["Ada Lovelace","ada@example.org"]`},
		{"", `eyJuYW1lIjoiQWRhIExvdmVsYWNlIiwiZW1haWwiOiJhZGFAZXhhbXBsZS5vcmcifQ==`},
	} {
		o := saved()
		o.Exchanges[0].ContentType, o.Exchanges[0].Payload = c.contentType, c.payload
		if got := Judge(o); got.Verdict != Accepted || got.Seen != 2 {
			t.Errorf("%s: %+v", c.payload, got)
		}
	}
}

func TestValueSpellings(t *testing.T) {
	choice := Value{Kind: Chosen, Shown: []string{"Germany"}, Others: []string{"France", "FR"}}
	tags := Value{Kind: Chosen, Shown: []string{"red", "blue"}, Codes: []string{"red", "blue"}, Others: []string{"green"}}
	on, off := Value{Kind: Ticked, Shown: []string{"true"}, Codes: []string{"on"}}, Value{Kind: Ticked, Shown: []string{"false"}}
	secret := Value{Secret: true, Shown: []string{"hunter2hunter2"}}
	text := func(shown string) Value { return Value{Shown: []string{shown}} }
	for _, c := range []struct {
		value Value
		sent  string
		ok    bool
	}{
		{text("(050) 123-4567"), `"0501234567"`, true}, {text("0501234567"), `"+972501234567"`, true}, {text("0501234567"), `"050123456"`, false},
		{text("1.200,50"), `1200.5`, true}, {text("1,200"), `1200`, true}, {text("1,200"), `1.2`, false}, {text("03/04/2026"), `"2026-03-04"`, false},
		{Value{Shown: []string{"03/04/2026"}, Day: "2026-04-03"}, `"2026-04-03"`, true}, {text("12"), `120`, false}, {text("19.90"), `1990`, false}, {text("-5"), `5`, false}, {text("01067"), `1067`, false},
		{text("24.03.2026"), `"2026-03-24"`, true}, {text("2026-03-04"), `"2026-03-03T23:00:00Z"`, true}, {text("2026-03-04"), `1772582400000`, true},
		{text("2026-03-04"), `"2026-03-03"`, false}, {text("2026-03-04"), `"2026-04-03"`, false}, {text("09:30"), `"09:30:00"`, true}, {text("09:30"), `"21:30"`, false},
		{text("a\nb & c"), `"<p>a</p><p>b &amp; c</p>"`, true}, {text("Zoë"), `"Zo?"`, false}, {text("example.org"), `"https://example.org"`, true},
		{text("Ring twice"), `"Ring twice, or not"`, false}, {text("Ring twice"), `""`, false}, {text("Ring twice"), `null`, false}, {text("Ring twice"), `"twice Ring"`, false},
		{choice, `"DE"`, true}, {choice, `"FR"`, false}, {choice, `""`, false}, {tags, `"red,blue"`, true}, {tags, `["red"]`, false}, {tags, `["red","blue","green"]`, false},
		{on, `true`, true}, {on, `["0","1"]`, true}, {on, `false`, false}, {off, `"0"`, true}, {off, `true`, false},
		{secret, `"5e884898da28047151d0e56f8dc6292773603d0d"`, true}, {secret, `"hunter2"`, false},
	} {
		o := saved()
		c.value.Label, c.value.Names, c.value.Verified, c.value.Present, c.value.After = "X", []string{"x"}, true, true, c.value.Shown
		o.Values = append(o.Values, c.value)
		o.Exchanges[0].Payload = `{"name":"Ada Lovelace","email":"ada@example.org","x":` + c.sent + `}`
		got := Judge(o)
		if (got.Verdict == Accepted) != c.ok || c.value.Secret && len(got.Differences) > 0 && got.Differences[0].Got != "" {
			t.Errorf("%q sent as %s: %+v", c.value.Shown, c.sent, got)
		}
	}
}

func TestMessages(t *testing.T) {
	for want, messages := range map[Verdict][]string{
		Accepted: {
			"Your changes have been saved.", "Sent. If you do not get a reply, try again.", "Imported without errors. Done.", "Thanks! Order #5 received.",
			"The user “Error Smith” was added successfully. You may edit it again below.", "Successfully deployed", "Stored 3 entries.",
			"Änderungen gespeichert", "Guardado correctamente", "Mensagem enviada com sucesso", "Данные сохранены",
			"Başarıyla kaydedildi", "저장되었습니다", "सफलतापूर्वक सहेजा गया", "Đã lưu thành công",
		},
		NotAccepted: {
			"Your changes have not been saved.", "Nothing was sent", "Submission unsuccessful", "Thanks, but we could not save that.", "Nicht gespeichert", "No se ha guardado",
			"Não foi enviado", "Il messaggio non è stato inviato", "Не сохранено", "保存できませんでした", "저장에 실패했습니다", "บันทึกไม่สำเร็จ", "Başarısız", "You are already subscribed",
		},
		Uncertain: {
			"Saving…", "Your order is being created", "Your changes will be saved later", "Thanks!", "Thank you for your interest. This course has no places left.",
			"Saved. Ez dago lekurik.", "Sent to the waiting list", "Only the name was saved", "Stored 0 entries.", "Draft saved", "No seats were booked", "Your booking was cancelled", "Reference AB-1234",
		},
	} {
		for _, message := range messages {
			o := saved()
			o.Exchanges[0].Body, o.Page.Notices = "<p></p>", []Notice{{Text: message}}
			if got := Judge(o); got.Verdict != want && (want != Uncertain || got.Verdict != NotAccepted) {
				t.Errorf("%q: %s, want %s", message, got.Verdict, want)
			}
		}
	}
}

func TestReceipts(t *testing.T) {
	for line, want := range map[string]string{
		"Your order number is 100-2231.": "100-2231", "Ticket #58 opened": "58", "Référence : FR2026/88": "FR2026/88", "订单号：20260304001": "20260304001",
		"Call our number 5550100": "", "Order total 1200": "", "Your order ships on 2026-03-04": "", "We saved 1500 rows": "",
	} {
		o := saved()
		o.Exchanges[0].Body, o.Page.Notices = storedRecord, append(o.Page.Notices, Notice{Text: line})
		if got := Judge(o).Receipt; got != want {
			t.Errorf("%q: %q, want %q", line, got, want)
		}
	}
}

func properties() *gopter.Properties {
	return gopter.NewProperties(gopter.DefaultTestParametersWithSeed(7))
}

func TestJudgeProperties(t *testing.T) {
	p := properties()
	marks := gen.OneConstOf(Unmarked, MarkHeading, MarkLive, MarkSuccess)
	p.Property("no page makes an error status accepted", prop.ForAll(func(status int, text string, mark Mark, body string) bool {
		o := saved()
		o.Exchanges[0].Status, o.Exchanges[0].Body = status, body
		o.Page.Notices = append(o.Page.Notices, Notice{Text: text, Mark: mark})
		return Judge(o).Verdict != Accepted
	}, gen.IntRange(400, 599), gen.AnyString(), marks, gen.AnyString()))
	p.Property("no page is accepted without a request", prop.ForAll(func(text string, mark Mark) bool {
		o := saved()
		o.Exchanges, o.Page.Notices = nil, append(o.Page.Notices, Notice{Text: text, Mark: mark})
		return Judge(o).Verdict != Accepted
	}, gen.AnyString(), marks))
	p.Property("background traffic changes nothing", prop.ForAll(func(status int, path, body string, fails bool) bool {
		o := saved()
		if fails {
			o.Exchanges[0].Status = 500
		}
		want := Judge(o).Verdict
		o.Exchanges = append(o.Exchanges, Exchange{Method: "POST", URL: site + "/" + path, Payload: o.Exchanges[0].Payload, Status: status, Body: body, Background: true})
		return Judge(o).Verdict == want
	}, gen.IntRange(200, 599), gen.Identifier(), gen.AnyString(), gen.Bool()))
	p.Property("a value is accepted whole, and not when cut short", prop.ForAll(func(value string, cut int) bool {
		value = "x" + value + "yz"
		verdict := func(sent string) Verdict {
			o := saved()
			o.Values = append(o.Values, typed("Note", "note", value))
			o.Exchanges[0].ContentType = "application/x-www-form-urlencoded"
			o.Exchanges[0].Payload = url.Values{"name": {"Ada Lovelace"}, "email": {"ada@example.org"}, "note": {sent}}.Encode()
			return Judge(o).Verdict
		}
		return verdict(value) == Accepted && verdict(value[:cut%len(value)]) == Uncertain
	}, gen.AlphaString(), gen.IntRange(0, 1000)))
	p.TestingRun(t)
}

func FuzzJudge(f *testing.F) {
	f.Add("multipart/form-data; boundary=b", "--b\r\n\r\nx", `{"errors":[{"path":[]}]}`, "Saved #1")
	f.Add("", `42["save",{"a":"eyJhIjoxfQ=="}]`, "0:\"$@1\"\n1:E{", "<a")
	f.Fuzz(func(t *testing.T, contentType, payload, body, text string) {
		o := saved()
		o.Values = append(o.Values, typed("Note", text, text))
		o.Exchanges[0].ContentType, o.Exchanges[0].Payload, o.Exchanges[0].Body = contentType, payload, body
		o.Frames = []Frame{{Sent: true, Data: payload}, {Data: body}}
		o.Page.Notices = []Notice{{Text: text}}
		if got := Judge(o); got.Verdict == "" || got.Seen > got.Total {
			t.Fatalf("%+v", got)
		}
	})
}

func ExampleJudge() {
	j := Judge(Observation{
		Values:    []Value{{Label: "Email", Names: []string{"email"}, Shown: []string{"ada@example.org"}, Verified: true}},
		Exchanges: []Exchange{{Method: "POST", URL: "https://example.org/save", Payload: `{"email":"ada@example.org"}`, Status: 200, Body: `{"errors":{"email":["is taken"]}}`}},
		Page:      Page{Notices: []Notice{{Text: "Saved!", Mark: MarkLive}}},
	})
	fmt.Println(j.Verdict, "-", cmp.Or(j.Messages[0].Field, "form"), j.Messages[0].Text)
	// Output: NOT ACCEPTED - Email is taken
}
