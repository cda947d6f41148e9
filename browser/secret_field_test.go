package browser_test

import (
	"slices"
	"strings"
	"testing"
)

const secretFields = `<meta charset="utf-8">
<form><label>Hasło <input value="S1"></label><label>登录密码<input value="S2"></label><label>Password hint <input value="hint"></label>
<label>Password (min length 8) <input value="S3"></label><label>Why did you reset your password? <textarea>because</textarea></label></form>
<form><table><tr><td>Security code<td><input value="S4"><tr><td>Nickname<td><input value="nick"><tr><td>Security code<td><input role=button value="Send again"></table></form>
<form><fieldset><legend>Credit card</legend><label>Number <input value="S5"></label><label>Holder <input value="Ada"></label></fieldset></form>
<form><p>Txartela <input maxlength=4 value="7001">-<input maxlength=4 value="7002">-<input maxlength=4 value="7003">-<input maxlength=4 value="7004"></p></form>
<form><label>Card number <input value="7005"> <input value="7006"> <input value="7007"> <input value="7008"></label></form>
<form><label>Zenbakia <input autocomplete="cc-number" value="S6"></label><label>Urtea <input maxlength=4 placeholder="YYYY" value="2031"></label>
<label>Atzeko digituak <input maxlength=3 value="709"></label><label>Promo code <input value="SALE"></label></form>
<form><p>Phone <input maxlength=3 value="131"><input maxlength=3 value="496"><input maxlength=4 value="0000"></p>
<label>City <input value="Pune"></label><label>PIN code <input value="411001"></label><label>Floor <input maxlength=3 value="101"></label></form>
<form><p>Kodea <input maxlength=1 value=7><input maxlength=1 value=7><input maxlength=1 value=7><input maxlength=1 value=7></p></form>
<div><p>We sent you a text message.</p><form><label>Code <input value="710000"></label></form></div>`

func TestSecretFieldsGoByMeaningAndNeighbours(t *testing.T) {
	s := visit(t, routes{"/": secretFields})
	held, err := s.tab.SecretValues(s.ctx)
	s.must(err)
	var got []string
	for _, field := range held {
		got = append(got, field.Value)
	}
	if want := strings.Fields("S1 S2 S3 S4 S5 7001 7002 7003 7004 7005 7006 7007 7008 S6 709 7 7 7 7 710000"); !slices.Equal(got, want) {
		t.Errorf("got  %q\nwant %q", got, want)
	}
}
