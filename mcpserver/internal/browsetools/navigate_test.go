package browsetools_test

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/mcpserver"
	"github.com/readback-mcp/readback/mcpserver/internal/tooltest"
)

func TestNavigateShowsAShortView(t *testing.T) {
	s, server := visit(t, routes{"/": `<title>Home</title><p>Start`, "/gone": status(404),
		"/form":  `<title>Join us</title><h1>Sign up</h1><form><label>Email <input name=email required></label><button>Join</button></form>`,
		"/links": strings.Repeat(`<p><a href=/x>A link among five thousand</a>`, 5000)})
	wantText(t, s.Call("navigate", args{"url": "/form"}), server.URL+"/form", "Join us", "Email", "Join")
	if reply := s.Want("more lines", "navigate", args{"url": "/links"}); len(reply.Text) > 1200 {
		t.Errorf("the view has %d bytes", len(reply.Text))
	}
	s.Want("Sign up", "back", nil)
	s.Want("Sign up", "navigate", args{"url": "reload"})
	s.Want("FAILED: the server answered HTTP 404", "navigate", args{"url": "/gone"})
	s.Want("Start", "navigate", args{"url": strings.TrimPrefix(server.URL, "http://")})
}

func TestNavigateFailuresNameTheNextStep(t *testing.T) {
	s, _ := visit(t, routes{"/": `<p>Start`, "/loop": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/loop", http.StatusFound) }})
	closed := httptest.NewServer(nil)
	closed.Close()
	selfSigned := httptest.NewTLSServer(nil)
	defer selfSigned.Close()
	s.Want("ERROR no_history", "back", nil)
	s.Want("redirects in a circle", "navigate", args{"url": "/loop"})
	for address, want := range map[string]string{
		"": "ERROR bad_", "two words": "ERROR bad_url", "http://": "ERROR bad_url", "javascript:alert(1)": "BLOCKED", "chrome://version": "BLOCKED",
		closed.URL: "ERROR refused", selfSigned.URL: "--insecure-host",
	} {
		s.Want(want, "navigate", args{"url": address})
	}
	s.Want("t1", "navigate", args{"url": "about:blank"})
}

func TestRefusalByTheGuardIsBlocked(t *testing.T) {
	t.Parallel()
	other := serve(t, routes{"/": "Off limits"})
	pages := routes{
		"/":     `<a href="` + other.URL + `">Away</a><button onclick="fetch('` + other.URL + `')">Fetch</button>`,
		"/jump": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, other.URL, http.StatusFound) },
	}
	server := serve(t, pages)
	s := tooltest.New(t, func(c *mcpserver.Config) {
		c.Network.AllowDomains = []string{strings.TrimPrefix(server.URL, "http://")}
	})
	s.Want("Away", "navigate", args{"url": server.URL})
	s.Want("was blocked", "click", args{"target": "Fetch"})
	s.Want("BLOCKED", "click", args{"target": "Away"})
	s.Want("BLOCKED", "navigate", args{"url": server.URL + "/jump"})
	if got := other.Received(); len(got) > 0 {
		t.Errorf("the other server got %v", got)
	}
}

func TestChallengeIsReported(t *testing.T) {
	s, _ := visit(t, routes{"/": `<p>Start`,
		"/wall": `<title>One moment</title><p>Verify you are human by completing the action below.`,
		"/header": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Cf-Mitigated", "challenge")
			status(403)(w, nil)
		},
		"/form":      `<form><input aria-label=Name><iframe title=reCAPTCHA src="/recaptcha/api2/anchor"></iframe></form>`,
		"/invisible": `<form><input aria-label=Name><iframe title=reCAPTCHA src="/recaptcha/api2/anchor?size=invisible"></iframe></form>`,
		"/article":   `<h1>Are you a robot?</h1>` + strings.Repeat(`<p>Sites ask you to verify you are human for many reasons.`, 30)})
	for path, want := range map[string]string{"/wall": "CHALLENGE", "/header": "CHALLENGE", "/form": "CHALLENGE", "/invisible": "!CHALLENGE", "/article": "!CHALLENGE"} {
		wantText(t, s.Call("navigate", args{"url": path}), want)
	}
}

func TestAReplyDoesNotRepeatWhatTheCallerKnows(t *testing.T) {
	s, server := visit(t, routes{"/": `<a href="#part">Part</a><ul id=list></ul><button onclick="list.innerHTML = '<li>Empty'.repeat(20) + '<li>Last'">List</button>`,
		"/old": func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, "/?moved", http.StatusFound) }})
	s.Want(`t1 "/"`, "navigate", args{"url": server.URL})
	s.Want(`t1 "/?moved"`, "navigate", args{"url": server.URL + "/old"})
	s.Want(`t1 "/?moved#part"`, "click", args{"target": "Part"})
	s.Want("+ Empty (20 times)\n+ Last", "click", args{"target": "List"})
}
