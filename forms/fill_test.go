package forms_test

import (
	"fmt"
	"testing"
)

func TestNativeControls(t *testing.T) {
	runCases(t, []fillCase{
		{"text types", `<label>Name <input name=n value=old></label><label>Email <input type=email name=e></label><label>Site <input type=url name=u></label>
			<label>Password <input type=password name=p></label><label>Note <textarea name=t></textarea></label><label>Find <input type=search name=s></label>`,
			"Name=Zoë 山田 🙂; Email=u-8f3a@example.test; Site=https://a.test/X; Password= p w ; Note=a\nb; Find=x", "",
			"n=Zoë 山田 🙂&e=u-8f3a@example.test&u=https://a.test/X&p= p w &t=a%0D%0Ab&s=x"},
		{"clearing", `<label>A <input name=a value=x></label><label>B <select name=b><option value="">None<option selected>y</select></label><label>C <input type=date name=c value=2020-01-01></label>`,
			"A=; B=; C=", "", "a=&b=&c="},
		{"locked fields keep their values", `<label>A <input name=a readonly value=A></label><label>B <input id=b disabled value=B></label><script>held = () => ({a: document.forms[0].a.value, b: b.value})</script>`,
			"A=X; B=X", "NOT EDITABLE, NOT EDITABLE", "a=A&b=B"},
		{"read-only until focused", `<label>A <input name=a readonly onfocus="this.readOnly=false"></label>`, "A=x", "", "a=x"},
		{"dates and times", `<label>Day <input type=date name=d></label><label>At <input type=time name=t></label><label>When <input type=datetime-local name=w></label>
			<label>Period <input type=month name=m></label><label>Week <input type=week name=k></label>`,
			"Day=2026-03-04; At=09:30; When=4 March 2026 9:30 pm; Period=März 2026; Week=2026-W10", "FILLED, FILLED, REFORMATTED, REFORMATTED, FILLED",
			"d=2026-03-04&t=09:30&w=2026-03-04T21:30&m=2026-03&k=2026-W10"},
		{"bad dates change nothing", `<label>A <input type=date name=a value=2020-01-01></label><label>B <input type=date name=b></label><label>C <input type=date name=c></label>`,
			"A=soon; B=03/04/2026; C=2026-02-30", "MISMATCH, AMBIGUOUS, MISMATCH", "a=2020-01-01&b=&c="},
		{"dates in a stated format", `<label>Von <input name=a placeholder=TT.MM.JJJJ></label><label>To (MM/DD/YYYY) <input name=b></label>`,
			"Von=2026-03-04; To=4 mars 2026", "REFORMATTED, REFORMATTED", "a=04.03.2026&b=03/04/2026"},
		{"numbers, ranges and colours", `<label>N <input type=number name=n step=any></label><label>R <input type=range name=r step=5></label><label>C <input type=color name=c></label>
			<label>Bad <input type=number name=b value=1></label><label>Off <input type=range name=o max=10 value=1></label>`,
			"N=1,234.5; R=35; C=#F80; Bad=many; Off=11", "REFORMATTED, FILLED, REFORMATTED, MISMATCH, MISMATCH", "n=1234.5&r=35&c=%23ff8800&b=1&o=1"},
		{"the exact option", `<label>A <select name=a><option>British Indian Ocean Territory<option>Indiana<option>India</select></label>
			<label>B <select name=b><option value="">Choose<option value=DE>Germany</select></label><label>C <select name=c><option value="">Choose<option>New York</select></label>
			<label>D <select name=d><option>a<option disabled>b</select></label><label>E <select name=e><option value=1>Springfield<option value=2>Springfield</select></label>`,
			"A=india; B=DE; C=York; D=b; E=Springfield", "FILLED, FILLED, NO OPTION, NO OPTION, AMBIGUOUS", "a=India&b=DE&c=&d=a&e=1"},
		{"multiple select", `<label>A <select name=a multiple><option selected>x<option>y<option>z</select></label><label>B <select name=b multiple><option>x<option>y</select></label>`,
			`A=y|z; B=["x","y"]`, "", "a=y&a=z&b=x&b=y"},
		{"radios and checkboxes", `<fieldset><legend>Size</legend><label><input type=radio name=s value=s checked>Small</label><label><input type=radio name=s value=l>Large</label></fieldset>
			<p>Do you drive? <input type=radio name=d value=y> Yes <input type=radio name=d value=n> No</p>
			<fieldset><legend>Toppings</legend><label><input type=checkbox name=t value=h checked>Ham</label><label><input type=checkbox name=t value=o>Olives</label><label><input type=checkbox name=t value=e>Egg</label></fieldset>
			<label><input type=checkbox name=ok style="display:none"><span>I accept the <a href=/terms>terms and conditions of this site</a></span></label>`,
			"Size=Large; Do you drive=false; Toppings=Olives, Egg; I accept the terms=yes", "", "s=l&d=n&t=o&t=e&ok=on"},
		{"a radio button by its own label", `<label><input type=radio name=s value=a>Standard</label><label><input type=radio name=s value=b>Express</label>`, "Express=true", "", "s=b"},
	})
}

func TestReadBack(t *testing.T) {
	runCases(t, []fillCase{
		{"truncation", `<label>A <input name=a maxlength=5></label>`, "A=abcdefgh", "MISMATCH", "a=abcde"},
		{"rewriting", `<label>A <input name=a onblur="value=value.replace('é','')"></label><label>B <input name=b oninput="value=value.toUpperCase()"></label>`,
			"A=René; B=sw1a 1aa", "MISMATCH, REFORMATTED", "a=Ren&b=SW1A 1AA"},
		{"a timer reverts", `<label>A <input name=a value=old oninput="setTimeout(() => this.value='old', 400)"></label>`, "A=new", "MISMATCH", "a=old"},
		{"a response reverts", `<label>A <input name=a onchange="fetch('/echo?say=server').then(r => r.text()).then(v => this.value=v)"></label>`, "A=new", "MISMATCH", "a=server"},
		{"a later field resets an earlier one", `<label>Zip <input name=z></label><label>Country <select name=c onchange="z.value=''"><option>A<option>B</select></label>`,
			"Zip=123; Country=B", "", "z=123&c=B"},
		{"two fields that exclude each other", `<label>A <input name=a oninput="b.value=''"></label><label>B <input name=b oninput="a.value=''"></label>`,
			"A=1; B=2", "MISMATCH, FILLED", "a=&b=2"},
		{"a box that will not be ticked", `<label><input type=checkbox name=a onclick="return false">A</label>`, "A=yes", "MISMATCH", ""},
		{"a mask", `<label>Phone <input name=p oninput="value=value.replace(/\D/g,'').replace(/(\d{3})(\d{3})(\d{0,4}).*/,'$1 $2 $3')"></label>
			<label>Fax <input name=f oninput="value=value.replace(/\D/g,'').replace(/(\d{3})(\d{3})(\d{0,4}).*/,'$1 $2 $3')"></label>`,
			"Phone=0501234567; Fax=05012345678", "REFORMATTED, MISMATCH", "p=050 123 4567&f=050 123 4567"},
		{"a mask that needs keys", `<label>Code <input name=c onbeforeinput="return false" oninput="value=''" onkeydown="if (/^\d$/.test(event.key)) {value+=event.key; return false}"></label>`,
			"Code=4711", "", "c=4711"},
		{"a mask that fills from the cents", `<label>Amount <input name=a oninput="value=(value.replace(/\D/g,'')/100).toFixed(2)"></label>`, "Amount=1234", "REFORMATTED", "a=1234.00"},
		{"a mask that drops the decimal mark", `<label>Amount <input name=a oninput="value=value.replace(/\D/g,'')"></label>`, "Amount=12.5", "MISMATCH", "a=125"},
		{"separators that do not fit", `<label>Account <input name=a maxlength=8></label>`, "Account=1234 5678", "REFORMATTED", "a=12345678"},
		{"controlled input", `<label>A <input id=a></label><script>let state = ""; const own = Object.getOwnPropertyDescriptor(HTMLInputElement.prototype, "value"); let tracked = "";
			Object.defineProperty(a, "value", {get() { return own.get.call(this) }, set(v) { own.set.call(this, tracked = v) }});
			a.oninput = e => { if (e.isTrusted && a.value !== tracked) state = a.value }; a.onblur = () => a.value = state; held = () => ({state})</script>`, "A=kept", "", "state=kept"},
		{"state kept on keyup", `<label>A <input onkeyup="b.value=value"></label><input type=hidden name=b>`, "A=x", "", "b=x"},
		{"stolen focus", `<label>A <input name=a onfocus="if (!window.once) {once=1; setTimeout(() => b.focus())}"></label><label>B <input name=b id=b></label>`, "A=x", "", "a=x&b="},
	})
}

func TestChangingForms(t *testing.T) {
	runCases(t, []fillCase{
		{"a chain of dependent dropdowns", `<label>Country <select name=a onchange="load(b, 'Bavaria')"><option value="">-<option>Germany</select></label>
			<label>State <select name=b disabled onchange="load(c, 'Munich')"></select></label><label>City <select name=c><option>Munich</select></label>
			<script>load = async (s, say) => { const t = await (await fetch('/echo?say=' + say)).text(); setTimeout(() => { s.innerHTML = '<option value="">-<option>' + t; s.disabled = false }, 150) }</script>`,
			"City=Munich; State=Bavaria; Country=Germany", "", "a=Germany&b=Bavaria&c=Munich"},
		{"a conditional section", `<label>Name <input name=n></label><label><input type=checkbox name=b onchange="more.hidden=!checked">Business</label>
			<label>Phone preferences <input name=x></label><div id=more hidden><label>Company name <input name=c></label><label>Phone <input name=p></label></div>`,
			"Company name=Acme; Phone=1; Business=yes", "", "n=&b=on&x=&c=Acme&p=1"},
		{"a section that fades in", `<style>@keyframes in {from {opacity: 0} 80% {opacity: 0}}</style><label><input type=checkbox name=b onchange="more.hidden=false">More</label>
			<div id=more hidden style="animation: in .5s"><label>Detail <input name=d></label></div>`, "More=yes; Detail=x", "", "b=on&d=x"},
		{"a field that goes away", `<div id=bill><label>Billing <input name=b></label></div><label><input type=checkbox name=s onchange="bill.remove()">Same</label>`,
			"Billing=x; Same=yes", "MISMATCH, FILLED", "s=on"},
		{"a form that re-mounts", `<body><div id=app></div><script>const s = {a: "", b: "", c: ""}; draw = () => app.innerHTML = "<form>" +
			Object.keys(s).map(k => '<label>Field ' + k + '<input name=' + k + ' value="' + s[k] + '" oninput="s[name]=value; draw()"></label>').join("") + "<button>Go</button></form>"; draw()</script>`,
			"Field a=1; Field b=2; Field c=3", "", "a=1&b=2&c=3"},
		{"no form element", `<body><header><input placeholder=Search><button>Go</button></header><main><div>Email</div><input id=e><div>City</div><input id=c><div role=button>Join</div></main>
			<script>held = () => ({e: e.value, c: c.value})</script>`, "Email=a@b.test; City=Oslo", "", "e=a@b.test&c=Oslo"},
		{"the keys choose the form", `<body><form><label>Email <input name=e></label><label>Name <input name=n></label><button>Join</button></form><form><label>Email <input></label><button>Subscribe</button></form>`,
			"Email=a@b.test; Name=Ada", "", "e=a@b.test&n=Ada"},
		{"two forms that fit", `<body><form><label>Email <input name=e></label><button>Join</button></form><form><label>Email <input></label><button>Subscribe</button></form>`,
			"Email=a@b.test", "AMBIGUOUS", "e="},
		{"shadow roots", `<x-a></x-a><label for=b>Closed</label><x-b id=b></x-b><script>const a = document.querySelector("x-a").attachShadow({mode: "open"}), c = b.attachShadow({mode: "closed"});
			a.innerHTML = "<label>Open <input></label>"; c.innerHTML = "<input>"; held = () => ({a: a.querySelector("input").value, c: c.firstChild.value})</script>`,
			"Open=1; Closed=2", "", "a=1&c=2"},
	})
}

// One of these fades is likely to end between the reading of the form and the wait for animations.
func TestAFadeThatEndsAtAnyMoment(t *testing.T) {
	var cases []fillCase
	for length := 20; length < 80; length += 6 {
		cases = append(cases, fillCase{fmt.Sprint(length), fmt.Sprintf(`<style>@keyframes in {from, to {opacity: 0}}</style>
			<label><input type=checkbox name=b onchange="more.hidden=false">More</label>
			<div id=more hidden style="animation: in %dms"><label>Detail <input name=d></label></div>`, length), "More=yes; Detail=x", "", "b=on&d=x"})
	}
	runCases(t, cases)
}

func TestLabels(t *testing.T) {
	runCases(t, []fillCase{
		{"every source", `<label for=a>Prénom <b>*</b>:</label><input id=a name=a><input name=b aria-label=Town><span id=l>Street</span><input name=c aria-labelledby=l>
			<div><input name=d placeholder="Your e-mail"></div><div><div>Nearby text</div><div><input name=e></div></div><div><input name=f autocomplete=postal-code></div>
			<table><tr><td>Left cell<td><input name=g></table><div><input name=orderNumber></div>`,
			"PRENOM=1; town=2; Street:=3; email=4; nearby text=5; ZIP=6; Left cell=7; order number=8", "", "a=1&b=2&c=3&d=4&e=5&f=6&g=7&orderNumber=8"},
		{"sections", `<fieldset><legend>Billing address</legend><label>City <input name=a></label><label>Zip <input name=z></label></fieldset>
			<h2>Shipping</h2><label>City <input name=b></label><label>Zip <input name=y></label>`,
			"Billing / City=1; shipping city=2; Zip=3", "FILLED, FILLED, AMBIGUOUS", "a=1&z=&b=2&y="},
		{"table rows", `<table><tr><th>Item<th>Qty<th>Price<tr><td>Bolts<td><input name=a><td><input name=b><tr><td>Nuts<td><input name=c><td><input name=d></table>`,
			"Nuts / Qty=1; Price #1=2", "", "a=&b=2&c=1&d="},
		{"nothing wins by elimination", `<label>First name <input name=a></label><label>Last name <input name=b></label>`, "First name=1; Name=2", "FILLED, AMBIGUOUS", "a=1&b="},
		{"a longer key is another field", `<label>Name <input name=a></label><label>Confirm email <input name=b></label>`, "Company name=1; Email=2", "UNMATCHED, UNMATCHED", "a=&b="},
		{"two keys for one field", `<label>City <input name=town></label>`, "City=1; town=2", "AMBIGUOUS, AMBIGUOUS", "town="},
		{"other scripts", `<label>お名前（必須）<input name=a></label><label>البريد الإلكتروني <input name=b></label><label>ГОРОД <input name=c></label>`,
			"お名前=1; البريد الالكتروني=2; город=3", "", "a=1&b=2&c=3"},
		{"honeypots", `<label>Name <input name=n></label><div style="position:absolute;left:-9999px"><label>Website <input name=a></label></div>
			<input name=b aria-label=Fax style="opacity:0;position:absolute;height:0;width:0"><div aria-hidden=true><label>Pager <input name=c tabindex=-1></label></div>
			<div style="height:0;overflow:hidden"><label><input type=checkbox name=d>Agree</label></div>`,
			"Name=1; Website=2; Fax=3; Pager=4; Agree=yes", "FILLED, UNMATCHED, UNMATCHED, UNMATCHED, UNMATCHED", "n=1&a=&b=&c="},
	})
}
