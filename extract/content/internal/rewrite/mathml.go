package rewrite

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/net/html"

	"github.com/readback-mcp/readback/extract/content/internal/dom"
)

// maxMathDepth bounds the copying of nested parts; deeper ones are given as plain text.
const maxMathDepth = 40

// texOf returns the TeX that a <math> element carries, or else a translation of its MathML.
func texOf(math *html.Node) string {
	source := dom.Find(math, 1<<30, func(n *html.Node) bool {
		return n.Data == "annotation" && strings.Contains(strings.ToLower(dom.Attr(n, "encoding")), "tex") &&
			!strings.HasPrefix(dom.Attr(n, "encoding"), "text/plain")
	})
	tex := dom.Attr(math, "alttext")
	if source != nil {
		tex = dom.RawText(source)
	}
	if tex = strings.TrimSpace(tex); tex == "" {
		return translate(math, 0)
	}
	if inner, ok := strings.CutPrefix(tex, `{\displaystyle `); ok && strings.HasSuffix(inner, "}") {
		return strings.TrimSuffix(inner, "}")
	}
	return tex
}

func translate(n *html.Node, depth int) string {
	children := dom.Children(n)
	switch {
	case n.Data == "annotation" || n.Data == "annotation-xml" || n.Data == "mphantom":
		return ""
	case n.Data == "mspace":
		return `\ `
	case n.Data == "mtext" || n.Data == "ms":
		return `\text{` + dom.Text(n) + `}`
	case len(children) == 0 || depth > maxMathDepth:
		return token(n)
	}
	parts := make([]string, max(len(children), 3))
	for i, c := range children {
		parts[i] = translate(c, depth+1)
		// An invisible operator is all that parts two numbers.
		betweenNumbers := i > 0 && i+1 < len(children) && children[i-1].Data == "mn" && children[i+1].Data == "mn"
		if parts[i] == "" && c.Data == "mo" && betweenNumbers {
			parts[i] = map[string]string{"\u2062": `\cdot `, "\u2063": ",", "\u2064": "+"}[dom.Text(c)]
		}
	}
	a, b, c := parts[0], parts[1], parts[2]
	parts = parts[:len(children)]
	switch n.Data {
	case "mfrac":
		if dom.Attr(n, "linethickness") == "0" {
			return `{` + a + ` \atop ` + b + `}`
		}
		return `\frac{` + a + `}{` + b + `}`
	case "msqrt":
		return `\sqrt{` + strings.Join(parts, "") + `}`
	case "mroot":
		return `\sqrt[` + b + `]{` + a + `}`
	case "msup":
		return base(a) + "^" + group(b)
	case "msub", "munder":
		return base(a) + "_" + group(b)
	case "msubsup", "munderover":
		return base(a) + "_" + group(b) + "^" + group(c)
	case "mmultiscripts":
		return multiscripts(children, parts)
	case "menclose":
		if command := enclosures[dom.Attr(n, "notation")]; command != "" {
			return command + "{" + strings.Join(parts, "") + "}"
		}
	case "mover":
		if accent := accents[b]; accent != "" {
			return accent + "{" + a + "}"
		}
		return `\overset{` + b + `}{` + a + `}`
	case "mfenced":
		return attrOr(n, "open", "(") + strings.Join(parts, ",") + attrOr(n, "close", ")")
	case "mtable":
		return `\begin{matrix}` + strings.Join(parts, ` \\ `) + `\end{matrix}`
	case "mtr", "mlabeledtr":
		return strings.Join(parts, " & ")
	}
	return strings.Join(parts, "")
}

// multiscripts writes a base with pairs of a subscript and a superscript, after it or before.
func multiscripts(children []*html.Node, parts []string) string {
	tex, scripts := base(parts[0]), ""
	prescripts, lower := false, true
	for i, part := range parts[1:] {
		if children[i+1].Data == "mprescripts" {
			tex, scripts, prescripts, lower = tex+scripts, "", true, true
			continue
		}
		if part != "" {
			scripts += map[bool]string{true: "_", false: "^"}[lower] + group(part)
		}
		lower = !lower
	}
	if prescripts {
		return "{}" + scripts + tex
	}
	return tex + scripts
}

func attrOr(n *html.Node, key, fallback string) string {
	if value, ok := dom.Lookup(n, key); ok {
		return value
	}
	return fallback
}

func group(tex string) string {
	if utf8.RuneCountInString(tex) == 1 {
		return tex
	}
	return "{" + strings.TrimSpace(tex) + "}"
}

// base braces all but a single character, number or command.
func base(tex string) string {
	tex = strings.TrimSpace(tex)
	command := strings.HasPrefix(tex, `\`) && strings.Trim(strings.ToLower(tex[1:]), "abcdefghijklmnopqrstuvwxyz") == ""
	if command || tex != "" && strings.Trim(tex, "0123456789") == "" {
		return tex
	}
	return group(tex)
}

func token(n *html.Node) string {
	text := dom.Text(n)
	switch text {
	case "sin", "cos", "tan", "log", "ln", "exp", "lim", "max", "min", "det":
		return `\` + text + " "
	}
	var b strings.Builder
	for _, r := range text {
		switch name := symbols[r]; {
		case name != "":
			b.WriteString(`\` + name + " ")
		case r == '−':
			b.WriteByte('-')
		case strings.ContainsRune("{}%#&$", r):
			b.WriteString(`\` + string(r))
		case r < 0x2061 || r > 0x2064: // not an invisible operator
			b.WriteRune(r)
		}
	}
	return b.String()
}

var enclosures = map[string]string{"radical": `\sqrt`, "box": `\boxed`, "top": `\overline`, "updiagonalstrike": `\cancel`, "downdiagonalstrike": `\bcancel`}

var accents = map[string]string{"^": `\hat`, "ˆ": `\hat`, "¯": `\bar`, "‾": `\bar`, "~": `\tilde`, "˜": `\tilde`, "˙": `\dot`, `\to `: `\vec`, "\u20d7": `\vec`}

var symbols = map[rune]string{
	'α': "alpha", 'β': "beta", 'γ': "gamma", 'δ': "delta", 'ε': "varepsilon", 'ϵ': "epsilon", 'ζ': "zeta", 'η': "eta",
	'θ': "theta", 'κ': "kappa", 'λ': "lambda", 'μ': "mu", 'ν': "nu", 'ξ': "xi", 'π': "pi", 'ρ': "rho", 'σ': "sigma",
	'τ': "tau", 'φ': "varphi", 'ϕ': "phi", 'χ': "chi", 'ψ': "psi", 'ω': "omega", 'Γ': "Gamma", 'Δ': "Delta",
	'Θ': "Theta", 'Λ': "Lambda", 'Π': "Pi", 'Σ': "Sigma", 'Φ': "Phi", 'Ψ': "Psi", 'Ω': "Omega",
	'∑': "sum", '∏': "prod", '∫': "int", '∂': "partial", '∇': "nabla", '∞': "infty", '±': "pm", '×': "times",
	'÷': "div", '⋅': "cdot", '·': "cdot", '≤': "le", '≥': "ge", '≠': "ne", '≈': "approx", '≡': "equiv", '∈': "in",
	'∉': "notin", '⊂': "subset", '⊆': "subseteq", '∪': "cup", '∩': "cap", '∀': "forall", '∃': "exists", '→': "to",
	'⇒': "Rightarrow", '⇔': "Leftrightarrow", '…': "ldots", '⋯': "cdots",
}
