package rank_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/readback-mcp/readback/extract"
	"github.com/readback-mcp/readback/extract/rank"
)

const reference = `# os — System calls

Call open, join, --amend, -a, --no-verify, push and PyList_New as you like: open, join, push and close are fast, and so is CREATE TABLE.

´open(file)´
: Opens as a builtin.

´os.open(path, flags=0)´
: Opens a descriptor.

´class Thread´
: A thread.

  ´join(timeout=None)´
  : Waits.

´class str´
: A text.

  ´join(iterable)´
  : Concatenates.

´PyObject *PyList_New(Py_ssize_t len)´
: Makes a list.

´typedef PyObject *(*getter)(PyObject*)´
: Gets.

´getter Type.get´
: A slot.

´@os.cached(f)´
: Decorates.

´type PyObject´
: The base.

-A
: Capital.

-a, --all
: Everything.

--[no-]verify
: Toggles hooks.

*´limit´*
: A placeholder.

´limit´ ( ´n´ ) → ´integer´

Caps.

**SET** *schema.***log_mode;**

Journals.

## Binding

´´´
int db_bind(stmt*, int);
´´´

Binds.

--cleanup=\<mode>
: Tidies.

´fsync´ (´boolean´)
: Flushes. The default is on.

## ´pub fn push(&mut self, value: T)´

Appends.

## 4.2. CREATE TABLE

Defines a table.

## Functions

| Function | Use |
|---|---|
| ´to_char(now(), 'Day')´ | An example. |
| ´to_char´ ( ´timestamp´ ) → ´text´ | Formats. |
`

func TestNamesRankTheirDefinitionFirst(t *testing.T) {
	index := rank.NewIndex(extract.Chunks(strings.ReplaceAll(reference, "´", "`")))
	for query, want := range map[string]string{
		"open": "builtin", "os.open": "descriptor", "str.join": "Concatenates", "os.Thread.join()": "Waits", "what does str.join(a, b) return?": "Concatenates",
		"PyList_New": "Makes a list", "PyObject": "The base", "-a": "Everything", "-A": "Capital", "git add --all": "Everything", "--no-verify": "hooks",
		"getter": "Gets", "os.cached": "Decorates", "--cleanup=strip": "Tidies", "fsync default": "Flushes", "push": "Appends", "Functions::to_char": "Formats", "create table": "Defines",
		"limit": "Caps", "log_mode": "Journals", "db_bind": "Binds",
	} {
		found := index.Find(t.Context(), rank.Query{Text: query, K: 1})
		if len(found.Passages) != 1 || !strings.Contains(found.Passages[0].Text, want) || found.Weak {
			t.Errorf("%s: %+v", query, found)
		}
	}
	if found := index.Find(t.Context(), rank.Query{Text: "bytes.join", K: 1}); !found.Weak {
		t.Errorf("another class's method passes: %+v", found)
	}
}

// synonyms is a model that knows one pair of words.
type synonyms struct {
	asked int
	err   error
}

func (m *synonyms) Similarities(_ context.Context, query string, texts []string) (cosines []float64, _ error) {
	m.asked++
	for _, text := range texts {
		if cosines = append(cosines, 0); strings.Contains(query, "glue") && strings.Contains(text, "Concatenates") {
			cosines[len(cosines)-1] = 0.7
		}
	}
	return cosines, m.err
}

func (*synonyms) Relevances(context.Context, string, []string) ([]float64, error) { return nil, nil }

func TestAModelRanksByMeaningWhereWordsDoNotSettleIt(t *testing.T) {
	index, model := rank.NewIndex(extract.Chunks(strings.ReplaceAll(reference, "´", "`"))), &synonyms{}
	find := func(query string) rank.Result {
		return index.Find(t.Context(), rank.Query{Text: query, K: 3, Model: model})
	}
	if find("os.open"); model.asked > 0 {
		t.Error("the model was asked for a name")
	}
	if found := find("glue the pieces of a list"); !strings.Contains(found.Passages[0].Text, "Concatenates") || found.Weak {
		t.Errorf("got %+v", found)
	}
	if found := find("sourdough"); len(found.Passages) > 0 {
		t.Errorf("got %+v", found)
	}
	model.err = errors.New("damaged")
	if found := find("glue the pieces of a list"); !strings.Contains(found.Passages[0].Text, "list") || found.ModelErr == nil || !found.Weak {
		t.Errorf("without the model: %+v", found)
	}
}
