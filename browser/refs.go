package browser

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/go-rod/rod/lib/proto"

	"github.com/readback-mcp/readback/browser/page"
)

// document is our state for one document of a frame: its isolated world and its refs.
//
// The page numbers its elements by itself and hands out placeholders. Those that
// reach us get the next number of the whole Browser, so refs are short and yet
// never collide, however many frames are being read at once.
type document struct {
	id       int64
	began    time.Time
	token    string
	counters *counters

	installing chan struct{} // a lock, for the three fields below
	contextID  proto.RuntimeExecutionContextID
	core       proto.RuntimeRemoteObjectID // the exports of the core script; set once, under the Browser's lock too
	installed  map[*page.Script]bool

	// Guarded by the Browser's lock.
	owner     *Element
	evaluated bool
	touched   bool // it or its frames had input or an evaluation
	edited    bool // text was entered in it or in its frames

	mu      sync.Mutex
	refs    map[int]string  // by the page's own number
	known   map[string]bool // the same refs
	aliases [][2]any        // the page's number and the ref, for those it has not been told
	told    int             // how many it has been told
}

func (b *Browser) newDocument() *document {
	return &document{
		id: b.counters.serial.Add(1), began: time.Now(), token: b.token, counters: b.counters,
		installing: make(chan struct{}, 1), installed: map[*page.Script]bool{}, refs: map[int]string{}, known: map[string]bool{},
	}
}

func (f *Frame) document() *document {
	return locked(f.tab.browser, func() *document { return f.doc })
}

// callHeader goes with every call; it is RuntimeHeader in page/runtime.js.
type callHeader struct {
	ID      int64    `json:"id"`
	Token   string   `json:"token"`
	Aliases [][2]any `json:"aliases"`
	Mark    int64    `json:"mark"`
	upTo    int
}

func (d *document) header(mark int64) callHeader {
	d.mu.Lock()
	defer d.mu.Unlock()
	return callHeader{ID: d.id, Token: d.token, Aliases: append([][2]any{}, d.aliases...), Mark: mark, upTo: d.told + len(d.aliases)}
}

// delivered notes that the page has received a header.
func (d *document) delivered(header callHeader) {
	d.mu.Lock()
	defer d.mu.Unlock()
	if header.upTo > d.told {
		d.aliases = slices.Delete(d.aliases, 0, header.upTo-d.told)
		d.told = header.upTo
	}
}

// numberRefs replaces each placeholder in text by its ref.
func (d *document) numberRefs(text string) string {
	d.mu.Lock()
	defer d.mu.Unlock()
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, d.token)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		digits, rest, closed := strings.Cut(after, "_")
		local, err := strconv.Atoi(digits)
		if !closed || err != nil {
			text = after
			continue
		}
		ref, ok := d.refs[local]
		if !ok {
			ref = "e" + strconv.FormatInt(d.counters.refs.Add(1), 10)
			d.refs[local], d.known[ref] = ref, true
			d.aliases = append(d.aliases, [2]any{local, ref})
		}
		out.WriteString(ref)
		text = rest
	}
}

func (d *document) has(ref string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.known[ref]
}
