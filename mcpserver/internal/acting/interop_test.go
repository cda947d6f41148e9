//go:build interop

package acting_test

import (
	"bufio"
	"io"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func fetch(t *testing.T, address string) string {
	t.Helper()
	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	body, _ := io.ReadAll(response.Body)
	return string(body)
}

func TestInteropDjangoAdmin(t *testing.T) {
	t.Parallel()
	django := exec.CommandContext(t.Context(), testkit.Python(t, "submits"), filepath.Join(testkit.Root(t), "scripts/interop/submits/admin_site.py"), t.TempDir())
	output, _ := django.StdoutPipe()
	if err := django.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = django.Wait() })
	port, err := bufio.NewReader(output).ReadString('\n')
	if err != nil {
		t.Fatal("Django did not start: ", err)
	}
	origin := "http://127.0.0.1:" + strings.TrimSpace(port)
	s := tooltest.New(t)
	submit := func(want, path string, values args) {
		t.Helper()
		call := args{"values": values, "submit": true}
		if path != "" {
			call["url"] = origin + "/admin/" + path
		}
		if reply := s.Call("form_fill", call); !strings.Contains(reply.Text, "\n"+want) {
			t.Errorf("%v: want %s", values, want)
		}
	}
	submit("NOT ACCEPTED", "login/?next=/admin/", args{"Username": "root", "Password": "wrong guess"})
	submit("NOT ACCEPTED", "", args{"Username": "root", "Password": "wrong again"})
	submit("ACCEPTED", "", args{"Username": "root", "Password": "correct horse"})
	submit("ACCEPTED", "auth/group/add/", args{"Name": "Editors"})
	submit(`- "Name": "Group with this Name already exists."`, "auth/group/add/", args{"Name": "Editors"})
	submit("NOT ACCEPTED", "", args{"Name": "Editors"})
	submit("ACCEPTED", "", args{"Name": "Failed imports"})
	submit("NOT ACCEPTED", "auth/user/add/", args{"Username": "grace", "Password": "one long phrase", "Password confirmation": "another phrase"})
	submit("ACCEPTED", "", args{"Password": "one long phrase", "Password confirmation": "one long phrase"})
	submit("ACCEPTED", "", args{"First name": "Grace", "Email address": "grace@example.org", "Staff status": "yes", "Active": "no"})

	s.Call("navigate", args{"url": origin + "/admin/auth/group/1/delete/"})
	s.Want("NEEDS CONFIRMATION", "click", args{"target": "css=[type=submit][value^=Yes]"})
	s.Want("ACCEPTED", "form_submit", args{"confirm": true})

	s.Call("navigate", args{"url": origin + "/admin/auth/group/add/"})
	fetch(t, origin+"/expire")
	submit("NOT ACCEPTED: the site asked to sign in", "", args{"Name": "Lost"})
	if got := fetch(t, origin+"/groups"); got != "Failed imports" {
		t.Errorf("the server has the groups %q", got)
	}
}

// TestInteropLibraries has each library report a success and a refusal. The
// words are in no list of ours and the status is 200, so the library's styling
// must tell of the refusal, and the server's own list of the success.
func TestInteropLibraries(t *testing.T) {
	t.Parallel()
	const (
		jquery = `<script src="/jquery/dist/jquery.js"></script>`
		fields = `<div><label for="n">Izena</label><input id="n" name="name"></div><button>Bidali</button></form>`
	)
	toast := func(assets, good, bad string) string {
		return assets + `<form>` + fields + `<script>document.forms[0].onsubmit = async (e) => { e.preventDefault();
const r = await (await fetch("/data", {method: "POST", body: new FormData(e.target)})).json(); r.v ? ` + good + ` : ` + bad + ` }</script>`
	}
	bootstrap := `<link rel="stylesheet" href="/bootstrap/dist/css/bootstrap.css">`
	pages := map[string]string{
		"sweetalert": toast(`<script src="/sweetalert2/dist/sweetalert2.all.js"></script>`, `Swal.fire({icon: "success", title: "Ederki"})`, `Swal.fire({icon: "error", title: "Ezin da"})`),
		"notyf":      toast(`<link rel="stylesheet" href="/notyf/notyf.min.css"><script src="/notyf/notyf.min.js"></script>`, `new Notyf().success("Ederki")`, `new Notyf().error("Ezin da")`),
		"toastr":     toast(jquery+`<link rel="stylesheet" href="/toastr/build/toastr.css"><script src="/toastr/toastr.js"></script>`, `toastr.success("Ederki")`, `toastr.error("Ezin da")`),
		"htmx":       bootstrap + `<script src="/htmx.org/dist/htmx.js"></script><form hx-post="/fragment" hx-target="#out">` + fields + `<div id="out"></div>`,
		"turbo":      bootstrap + `<script src="/@hotwired/turbo/dist/turbo.es2017-umd.js"></script><body><form method="post" action="/stream">` + fields + `<div id="out"></div>`,
		"validation": jquery + `<script src="/jquery-validation/dist/jquery.validate.js"></script><form method="post" action="/fragment">` + fields +
			`<script>$("form").validate({rules: {name: {minlength: 4}}, messages: {name: "Laburregia"}})</script>`,
	}
	files := http.FileServer(http.Dir(filepath.Join(testkit.NPM(t, "submits"), "node_modules")))
	var stored atomic.Int32
	server := testkit.Serve(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		data, alert := `{"v":1}`, `<div class="alert alert-success">Ederki</div>`
		if r.FormValue("name") == "bad" {
			data, alert = `{"v":0}`, `<div class="alert alert-danger">Ezin da</div>`
		} else if r.Method == http.MethodPost {
			stored.Add(1)
		}
		kind, body := "text/html", pages[r.URL.Path[1:]]
		if body != "" {
			body += strings.Repeat("<li>good</li>", int(stored.Load()))
		}
		switch r.URL.Path {
		case "/data":
			kind, body = "application/json", data
		case "/fragment":
			body = alert
		case "/stream":
			kind, body = "text/vnd.turbo-stream.html", `<turbo-stream action="update" target="out"><template>`+alert+`</template></turbo-stream>`
		}
		if body == "" {
			files.ServeHTTP(w, r)
			return
		}
		w.Header().Set("Content-Type", kind+"; charset=utf-8")
		_, _ = io.WriteString(w, body)
	}))
	s := tooltest.New(t)
	for name := range pages {
		for value, want := range map[string]string{"good": "ACCEPTED", "bad": "NOT ACCEPTED"} {
			if reply := s.Call("form_fill", args{"url": server.URL + "/" + name, "values": args{"Izena": value}, "submit": true}); string(reply.Verdict) != want {
				t.Errorf("%s: want %s", name, want)
			}
		}
	}
}
