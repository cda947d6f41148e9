package value_test

import (
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract/value"
)

func TestSecretNames(t *testing.T) {
	for want, names := range map[bool]string{
		true: "Password|user[password]|txtPASSWORD|new_password2|Password (min length 8)|Password for email|Email password|password_reset_token|" +
			"Mot de passe|Contraseña|Hasło|登录密码|비밀번호를 입력|card[number]|ccNum|Kreditkartennummer|Card number or username|Security code|cardCVV|" +
			"Enter the 6-digit code we sent to your email|otpCode-0|X-Api-Key|client_secret|PIN",
		false: "|Name|Password hint|Hint for your password|passwordResetEmail|Token name|Type of token|max_tokens|pageToken|Passport number|Passenger|" +
			"Boarding pass|Shipping|Name on card|Postal code|Signature|Session|Secretary|Secret question|Social security number",
	} {
		for name := range strings.SplitSeq(names, "|") {
			if value.IsSecretName(name) != want {
				t.Errorf("IsSecretName(%q) is not %v", name, want)
			}
		}
	}
	for name, want := range map[string]bool{"PHPSESSID": true, "X-Amz-Signature": true, "Set-Cookie": true, "session_title": false, "author": false} {
		if value.IsCredentialName(name) != want {
			t.Errorf("IsCredentialName(%q) is not %v", name, want)
		}
	}
}

func TestCardNumbers(t *testing.T) {
	for text, want := range map[string]bool{
		"4242 4242 4242 4242": true, "visa 4242-4242-4242-4242 12 30": true, "378282246310005": true,
		"4242 4242 4242 4241": false, "+4242424242424242": false, "DE89 4242 4242 4242 4242 00": false, "1700000000004": false,
	} {
		if value.HasCardNumber(text) != want {
			t.Errorf("HasCardNumber(%q) is not %v", text, want)
		}
	}
}

// In these texts, what stands between « and » must be masked, and nothing else.
func checkMasks(t *testing.T, mask func(string) string, texts ...string) {
	t.Helper()
	for _, text := range texts {
		want := text
		for strings.Contains(want, "«") {
			want = want[:strings.Index(want, "«")] + value.SecretMask + want[strings.Index(want, "»")+len("»"):]
		}
		if got := mask(strings.NewReplacer("«", "", "»", "").Replace(text)); got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestTokensInAddresses(t *testing.T) {
	checkMasks(t, value.WithoutTokens,
		"https://a.example/reset?user=7&token=«abcdef»&lang=en",
		"https://a.example/cb#access_token=«ya29.a0Af»&expires_in=3600",
		"https://a.example/cb?code=«4f9a1c77be02d3e8a1»&state=1",
		"https://ada:«hunter2»@a.example/",
		"https://a.example/cart;jsessionid=«0A1B2C3D4E5F»?x=1",
		"https://a.example/reset/MQ/«c4x9k2-0f3a9b1c77d2e8»/",
		"https://a.example/login?next=«%2Finvite%3Ftoken%3Dabcdef»",
		"https://b.example/f.pdf?X-Amz-Expires=60&amp;X-Amz-Signature=«0f3a9b1c77d2e8»",
		"See [the link](/confirm?confirmation_token=«zzYYxx»), or /a?api_key=«k123».",
		"https://a.example/search?q=password&code=DE&key=name&page=2&pageToken=CAoQAA4f9a1c77be02d3",
		"https://a.example/commit/4f9a1c77be02d3e8a14f9a1c77be02d3e8a1",
		"https://a.example/auth/how-to-set-up-oauth2-in-2024",
		"https://api.example/v1?api_key=YOUR_API_KEY&token={token}&auth=true",
		"password=not-an-address and/or #1",
	)
}

func TestCredentialsInBodies(t *testing.T) {
	checkMasks(t, value.WithoutCredentials,
		`name=Ada&user%5Bpassword%5D=«x»&n=«4242+4242+4242+4242»`,
		`{"user":"ada","refresh_token":"«a\"b»","pin":«1234»,"token_type":"bearer"}`,
		`Authorization: Bearer «abcdefghijklmnop1»`,
		`<p>Hi</p><input value="«a b»" type="PASSWORD"><input name=city value=Oslo><meta name="csrf-token" content="«abc»">`,
		`<input name="cardnumber" value="«4242»"><input name="z" value="«737»"><input name=city value=Oslo>`,
		`<label>Security code</label> <input name="f7" value="«123»"><textarea name="private_key">«a
b»</textarea><input type=submit value="Reset password">`,
	)
}

func FuzzWithoutCredentials(f *testing.F) {
	f.Add("https://a:b@c/reset/0f3a9b1c77d2e8aa?token=abc&next=%2F%3Fpw%3Dabc")
	f.Add(`<input type=password value=a><textarea name=pin>1</textarea>{"pw":"x"}<a`)
	f.Fuzz(func(t *testing.T, text string) {
		if same := value.ReplaceTokens(text, func(_, token string) string { return token }); same != text {
			t.Errorf("%q became %q", text, same)
		}
		if got := value.WithoutCredentials(text); got != text && !strings.Contains(got, value.SecretMask) {
			t.Errorf("%q became %q, with nothing masked", text, got)
		}
	})
}
