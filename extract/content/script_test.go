package content_test

import (
	"slices"
	"testing"

	"github.com/readback-mcp/readback/extract/content"
)

func certainWith(t *testing.T, script string) string {
	t.Helper()
	const page = `<html class=no-js><style>.gone, .js .fallback, .tab:not(.on){display:none}</style><script src=a.js></script>
		<p>It is <b id=x class="a fallback tab on">not</b> safe.`
	visible, _, err := content.Certain(page, "https://x.test/", func([]string) []string { return []string{script} })
	if err != nil {
		t.Fatal(err)
	}
	return visible
}

func TestTextThatAScriptMayHideIsNotCertain(t *testing.T) {
	for _, script := range []string{
		`document.getElementById("x").style.display = "none"`,
		`document.querySelector('p > [id="x"]')?.remove()`,
		`var el = document.getElementById('x'); if (el) { el.hidden = true }`,
		`document.querySelectorAll(".a, .b").forEach(e=>e.classList.add("gone"))`,
		`const all = document.querySelectorAll(".a"); all.forEach(function (e) { e.style.visibility = 'hidden' })`,
		`for (const e of document.getElementsByClassName("a")) e.setAttribute("hidden", "")`,
		`document.getElementsByClassName("a")[0].textContent = "very"`,
		`$(function () { $(".a").hide() })`,
		`jQuery("#x").removeClass("on")`,
		`document.documentElement.className = document.documentElement.className.replace(/\bno-js\b/, "js")`,
	} {
		equal(t, script, certainWith(t, script), "It is \ufffd safe.")
	}
	for _, script := range []string{
		`document.getElementById("x").style.display = "inline"`,
		`document.getElementById("x").classList.add("bold"); other.remove()`,
		`document.getElementById("y").remove(); $("<p>").hide()`,
		`var e = document.querySelector(".a").nextSibling; e.remove()`,
		`var e = document.querySelector(".a"); e = other; e.remove()`,
		`document.querySelectorAll(".a").forEach(e => { e.outerHTML = "<i>" + e.outerHTML + "</i>" })`,
		`const e = document.getElementById("x"); e.replaceWith(box); box.appendChild(e)`,
		`if (document.querySelector(".a").textContent == "not") go()`,
	} {
		equal(t, script, certainWith(t, script), "It is not safe.")
	}
}

func FuzzScript(f *testing.F) {
	f.Add(`for (e of $(":is(b, p) ~ [a]")) e.classList.replace("a", "gone"); document.body.className += " js"`)
	f.Fuzz(func(t *testing.T, script string) {
		if sure := certainWith(t, script); !slices.Contains([]string{"It is not safe.", "It is \ufffd safe.", "\ufffd"}, sure) {
			t.Fatalf("the script wrote %q into the page", sure)
		}
	})
}
