package memorytools_test

import (
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
)

func TestAutoFillsOnlyTheUsersOwnFields(t *testing.T) {
	email := input("Email", "email", "autocomplete=email")
	pages := map[string]string{
		"/employee": "<h1>New employee</h1>" + email,
		"/bold":     "<div><b>New employee</b></div>" + email,
		"/unknown":  input("Email", "email", ""),
		"/contact":  input("Your email", "email", "") + "<p><b>Emergency contact</b></p>" + input("Phone", "phone", "autocomplete=tel"),
		"/plain":    input("Your email", "email", "") + "<p>In case of emergency</p>" + input("Phone", "phone", "autocomplete=tel"),
		"/basque":   email + "<p><b>Larrialdiko kontaktua</b></p>" + input("Izena", "n", "autocomplete=name") + input("Telefonoa", "phone", "autocomplete=tel"),
		"/address":  email + "<p><b>Helbidea</b></p>" + input("Izena", "n", "autocomplete=name") + input("Kodea", "z", "autocomplete=postal-code") + input("Telefonoa", "phone", "autocomplete=tel"),
		"/own":      "<h1>Create an account</h1><b>Email</b><input name=email><b>Phone</b><input name=phone>",
	}
	server, s := site(t, func(path string) string { return pages[path] }), at(t, t.TempDir(), mcpserver.MemoryConfig{})
	remember(s, map[string]string{"email": "ada@example.com", "phone": "0131 496 0000"})
	for path, want := range map[string]string{
		"/employee": "", "/bold": "", "/unknown": "", "/contact": "email=ada%40example.com&phone=", "/plain": "email=ada%40example.com&phone=",
		"/basque": "email=ada%40example.com&n=&phone=", "/address": "email=ada%40example.com&n=&phone=&z=",
		"/own": "email=ada%40example.com&phone=0131+496+0000",
	} {
		server.Reset()
		reply := map[bool]string{true: "Suggested, not filled", false: "From memory"}[want == ""]
		s.Want(reply, "form_fill", args{"url": server.URL + path, "auto": "all", "submit": true})
		got := ""
		if len(server.Writes()) > 0 {
			got = lastPost(t, server).Encode()
		}
		if got != want {
			t.Errorf("%s: posted %q, want %q", path, got, want)
		}
	}
}
