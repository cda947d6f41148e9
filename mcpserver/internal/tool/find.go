package tool

import (
	"slices"
	"strings"
)

// otherNames maps the spelling of another browser tool's name to the tool that does the same.
var otherNames = map[string]string{
	"goto": "navigate", "open": "navigate", "navigatepage": "navigate",
	"navigateback": "back", "goback": "back",
	"takesnapshot": "snapshot", "takescreenshot": "screenshot",
	"fill": "fill_field", "selectoption": "fill_field", "fillform": "form_fill", "submitform": "form_submit",
	"presskey": "press", "evaluate": "eval", "evaluatescript": "eval", "wait": "wait_for",
	"consolemessages": "diagnostics", "networkrequests": "diagnostics",
	"listconsolemessages": "diagnostics", "listnetworkrequests": "diagnostics",
	"resize": "viewport", "resizepage": "viewport", "listpages": "tabs", "newpage": "tabs", "fetch": "read",
}

// otherWays says how to do what another browser tool has a tool for, where no tool of ours takes its place.
var otherWays = map[string]string{
	"fileupload":   `Call click {"target":"Attach","files":["cv.pdf"]}`,
	"uploadfile":   `Call click {"target":"Attach","files":["cv.pdf"]}`,
	"dblclick":     `Call click {"target":"e12","count":2}`,
	"doubleclick":  `Call click {"target":"e12","count":2}`,
	"handledialog": `Call dialog {"accept":true} first, and then repeat the action that opens the dialog`,
	"close":        `Call tabs {"close":"t1"}`,
	"closepage":    `Call tabs {"close":"t1"}`,
	"selectpage":   `Call tabs {"select":"t1"}`,
	"reload":       `Call navigate {"url":"reload"}`,
	"runcode":      `Call eval {"expression":"document.title"} for JavaScript, or run for a script of tool calls`,
}

// Find returns the tool with a name. It also takes another spelling, a client's
// prefix, and the names of other browser tools, such as browser_navigate.
func Find(tools []Tool, name string) (Tool, error) {
	if i := slices.IndexFunc(tools, func(t Tool) bool { return t.Name == name }); i >= 0 {
		return tools[i], nil
	}
	word := spelling(name[strings.LastIndexAny(name, "./:")+1:])
	for _, prefix := range []string{"mcp", "readback", "playwright", "browser"} {
		word = strings.TrimPrefix(word, prefix)
	}
	if i := slices.IndexFunc(tools, func(t Tool) bool { return spelling(t.Name) == word || t.Name == otherNames[word] }); i >= 0 {
		return tools[i], nil
	}
	next, known := otherWays[word]
	if !known {
		next = "Call tool {} to list them"
	}
	return Tool{}, Errorf("unknown_tool", next, "there is no tool %s", Clip(name, 60))
}
