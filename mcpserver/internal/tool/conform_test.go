package tool

import (
	"context"
	"encoding/json"
	"errors"
	"strings"
	"testing"
)

type sample struct {
	URL    string   `json:"url"`
	K      int      `json:"k,omitempty" min:"1" max:"100"`
	Mode   string   `json:"mode,omitempty" enum:"static,browser"`
	Submit bool     `json:"submit,omitempty"`
	Expect []string `json:"expect,omitempty" max:"2"`
	Fields []struct {
		Label string          `json:"label"`
		Value json.RawMessage `json:"value"`
	} `json:"fields,omitempty"`
	Values json.RawMessage `json:"values,omitempty" rare:"true"`
}

func (sample) Render(*Text) {}

var echo = Define(Spec{Name: "echo", Tab: ReadsTab}, func(_ context.Context, _ *Call, s sample) (sample, error) { return s, nil })

func TestArguments(t *testing.T) {
	for args, want := range map[string]string{
		`{"url":12,"k":"5","submit":"true","mode":"Static"}`:           `{"url":"12","k":5,"mode":"static","submit":true}`,
		`"{\"url\":\"u\",\"k\":2.0}"`:                                  `{"url":"u","k":2}`,
		`{"url":"u","k":null,"mode":"","expect":"text Saved"}`:         `{"url":"u","expect":["text Saved"]}`,
		`{"url":"u","fields":"[{\"label\":\"a\",\"value\":[\"x\"]}]"}`: `{"url":"u","fields":[{"label":"a","value":["x"]}]}`,
		`{"url":"u","values":{"z":12345678901234567890123,"a":1.50}}`:  `{"url":"u","values":{"z":12345678901234567890123,"a":1.50}}`,
		``:                                     `url is required`,
		`[]`:                                   `must be a JSON object`,
		`{"url":{}}`:                           `url must be a string`,
		`{"url":"u","uri":"u"}`:                `no argument "uri", only url, k,`,
		`{"url":"u","k":0}`:                    `k must be a whole number, 1 to 100`,
		`{"url":"u","k":1.5}`:                  `k must be a whole number, 1 to 100`,
		`{"url":"u","k":101}`:                  `k must be a whole number, 1 to 100`,
		`{"url":"u","mode":"fast"}`:            `mode must be one of "static", "browser"`,
		`{"url":"u","submit":"perhaps"}`:       `submit must be true or false`,
		`{"url":"u","expect":["a","b","c"]}`:   `expect takes at most 2 items`,
		`{"url":"u","fields":[{"label":"a"}]}`: `fields[0].value is required`,
	} {
		result, err := echo.Run(t.Context(), &Call{}, json.RawMessage(args))
		got, _ := json.Marshal(result)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), want) {
			t.Errorf("%s\n got %s\nwant %s", args, got, want)
		}
	}
}

func TestRareArgumentsAreOnlyInTheFullSchema(t *testing.T) {
	has := func(short bool, name string) bool {
		_, ok := echo.Schema(short)["properties"].(map[string]any)[name]
		return ok
	}
	if has(true, "values") || !has(false, "values") || !has(true, "tab") {
		t.Errorf("short: %v\nfull: %v", echo.Schema(true), echo.Schema(false))
	}
}

func FuzzArguments(f *testing.F) {
	f.Add(`{"url":"u","k":"5","fields":"[{\"label\":1,\"value\":null}]","tab":7}`)
	f.Fuzz(func(t *testing.T, args string) {
		result, err := echo.Run(t.Context(), &Call{}, json.RawMessage(args))
		if err != nil {
			if failure, ok := errors.AsType[*Error](err); !ok || failure.Code() != "bad_argument" {
				t.Fatalf("%q: %v", args, err)
			}
		} else if k := result.(sample).K; k < 0 || k > 100 {
			t.Fatalf("%q: k is %d", args, k)
		}
	})
}

type pointing struct {
	Target string `json:"target,omitempty"`
	Text   string `json:"text,omitempty"`
	Count  int    `json:"count,omitempty"`
	Gone   bool   `json:"gone,omitempty"`
	Full   bool   `json:"full_page,omitempty"`
}

func (pointing) Render(*Text) {}

func TestArgumentsInOtherToolsWords(t *testing.T) {
	point := Define(Spec{Name: "point"}, func(_ context.Context, _ *Call, p pointing) (pointing, error) { return p, nil })
	const two = `"fields":[{"label":"Name","value":"Ada"},{"label":"Age","value":36}]`
	for _, c := range []struct {
		tool       Tool
		args, want string
	}{
		{point, `{"element":"Save button","ref":"e4","doubleClick":true}`, `{"target":"e4","count":2}`},
		{point, `{"element":"Save button","target":"e4","doubleClick":false}`, `{"target":"e4"}`},
		{point, `{"element":"Save","target":null,"value":"x"}`, `{"target":"Save","text":"x"}`},
		{point, `{"selector":"button","fullPage":"True"}`, `{"target":"css=button","full_page":true}`},
		{point, `{"xpath":"//a","Text":"x"}`, `{"target":"xpath=//a","text":"x"}`},
		{point, `{"textGone":"Loading"}`, `{"text":"Loading","gone":true}`},
		{point, `{"target":"e4","ref":"e5"}`, `no argument "ref"`},
		{point, `{"text":"a","textGone":"b"}`, `no argument "textGone"`},
		{echo, `{"url":" <http://a.test/?q=1> "}`, `{"url":"http://a.test/?q=1"}`},
		{echo, `{"href":"[A](http://a.test/x_(y))"}`, `{"url":"http://a.test/x_(y)"}`},
		{echo, `{"url":"u","fields":{"Name":"Ada","Age":36}}`, two},
		{echo, `{"url":"u","fields":"{\"Name\":\"Ada\",\"Age\":36}"}`, two},
		{echo, `{"url":"u","fields":[{"Name":"Ada"},["Age",36]]}`, two},
		{echo, `{"url":"u","fields":[{"name":"Name","text":"Ada"},{"field":"Age","value":36}]}`, two},
		{echo, `{"url":"u","fields":{"label":"Name","value":"Ada"}}`, `"fields":[{"label":"Name","value":"Ada"}]`},
		{echo, `{"url":"u","fields":{"name":"PORT","value":"80"}}`, `[{"label":"name","value":"PORT"},{"label":"value","value":"80"}]`},
		{echo, `{"url":"u","fields":[{"name":"Name box","type":"textbox","ref":"e2","value":"Ada"}]}`, `"fields":[{"label":"e2","value":"Ada"}]`},
	} {
		result, err := c.tool.Run(t.Context(), &Call{}, json.RawMessage(c.args))
		got, _ := json.Marshal(result)
		if err != nil {
			got = []byte(err.Error())
		}
		if !strings.Contains(string(got), c.want) {
			t.Errorf("%s\n got %s\nwant %s", c.args, got, c.want)
		}
	}
}

func TestToolsByOtherNames(t *testing.T) {
	tools := []Tool{{Spec: Spec{Name: "navigate"}}, {Spec: Spec{Name: "form_fill"}}, {Spec: Spec{Name: "read"}}}
	for name, want := range map[string]string{
		"browser_navigate": "navigate", "mcp__readback__navigate": "navigate", "readback.formFill": "form_fill",
		"browser_fill_form": "form_fill", "Read": "read", "browser_": "", "": "", "browser_file_upload": "",
	} {
		if got, err := Find(tools, name); got.Name != want || (err != nil) != (want == "") {
			t.Errorf("%q is %q, %v", name, got.Name, err)
		}
	}
}
