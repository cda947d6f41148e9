// Package office reads the documents that are zip archives of XML: docx, xlsx, pptx and epub.
package office

import (
	"archive/zip"
	"bytes"
	"context"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"net/url"
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/readback-mcp/readback/extract/content"
	"github.com/readback-mcp/readback/research/internal/compose"
)

const (
	// maxUnpacked bounds all the parts that are read. Pictures are not.
	maxUnpacked = 128 << 20
	maxParts    = 20_000
	// maxElements bounds a part that is held as a tree.
	maxElements = 2_000_000
)

// Why an archive cannot be read.
var (
	errBomb    = fmt.Errorf("an archive that unpacks to more than the limit of %d MiB", maxUnpacked>>20)
	errCrowded = fmt.Errorf("an archive of more than %d files", maxParts)
	errComplex = fmt.Errorf("a document of more than %d million elements", maxElements/1_000_000)
	errLong    = fmt.Errorf("a document with more than %d MiB of text", content.MaxBytes>>20)
	errDamaged = errors.New("a damaged or cut-off zip archive")
	errOther   = errors.New("a zip archive that is not docx, xlsx, pptx or epub")
	errLocked  = errors.New("an encrypted document")
)

// Read returns the content of an archive and its format: "docx", "xlsx", "pptx"
// or "epub". Its errors hold none of the document's words.
func Read(ctx context.Context, data []byte) (page *content.Page, format string, err error) {
	a, err := open(data)
	if err != nil {
		return nil, "", err
	}
	a.canceled = ctx.Err
	var w compose.Writer
	var title string
	if a.has(epubContainer) {
		format = "epub"
		title, err = a.book(&w)
	} else {
		title = a.optional(a.links("").first("core-properties")).child("title").text()
		format, err = a.document(&w)
	}
	if a.err != nil {
		err = a.err
	}
	if err != nil {
		return nil, "", err
	}
	return w.Page(title), format, nil
}

// document goes by the main part's own root, whatever the file is called.
func (a *archive) document(w *compose.Writer) (format string, err error) {
	main := a.links("").first("officeDocument")
	switch root := a.optional(main); root.name() {
	case "document":
		return "docx", a.wordDocument(w, main, root)
	case "workbook":
		return "xlsx", a.workbook(w, main, root)
	case "presentation":
		return "pptx", a.presentation(w, main, root)
	}
	return "", errOther
}

// An archive hands out its parts within one budget. It keeps the first error,
// after which every part is empty.
type archive struct {
	files map[string]*zip.File
	left  uint64
	// written counts the bytes made of the parts. Merged cells and links repeat theirs, also inside each other.
	written  int
	canceled func() error
	err      error
}

func open(data []byte) (*archive, error) {
	// Counted before the directory is parsed, which takes memory for each entry.
	if bytes.Count(data, []byte("PK\x01\x02")) > maxParts {
		return nil, errCrowded
	}
	r, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, errDamaged
	}
	a := &archive{files: map[string]*zip.File{}, left: maxUnpacked}
	var markup uint64
	for _, f := range r.File {
		if a.files[strings.ToLower(f.Name)] = f; strings.HasSuffix(f.Name, "ml") {
			markup += min(f.UncompressedSize64, maxUnpacked+1)
		}
	}
	if markup > maxUnpacked {
		return nil, errBomb
	}
	return a, nil
}

func (a *archive) has(name string) bool { return a.files[strings.ToLower(name)] != nil }

func (a *archive) fail(err error) {
	if a.err == nil {
		a.err = err
	}
}

// spend counts n bytes as written, and reports whether work may go on.
func (a *archive) spend(n int) bool {
	if a.written += n; a.written > maxUnpacked {
		a.fail(errLong)
	}
	a.fail(a.canceled())
	return a.err == nil
}

// part unpacks a part. The zip reader holds it to the size that it declares.
func (a *archive) part(name string) []byte {
	f := a.files[strings.ToLower(name)]
	switch {
	case f == nil:
		a.fail(errDamaged)
	case f.Flags&1 != 0:
		a.fail(errLocked)
	case f.UncompressedSize64 > a.left:
		a.fail(errBomb)
	}
	if a.err != nil {
		return nil
	}
	a.left -= f.UncompressedSize64
	r, err := f.Open()
	if err != nil {
		a.fail(errDamaged)
		return nil
	}
	defer r.Close()
	data := bytes.NewBuffer(make([]byte, 0, f.UncompressedSize64+bytes.MinRead))
	if _, err := io.Copy(data, r); err != nil {
		a.fail(errDamaged)
	}
	return data.Bytes()
}

func decoder(r io.Reader) *xml.Decoder {
	d := xml.NewDecoder(r)
	d.CharsetReader = charset.NewReaderLabel
	return d
}

// tree parses a part that must be there.
func (a *archive) tree(name string) *node {
	data, root := a.part(name), new(node)
	elements, attributes := bytes.Count(data, []byte("<"))-bytes.Count(data, []byte("</")), bytes.Count(data, []byte("="))
	if elements > maxElements || attributes > 2*maxElements {
		a.fail(errComplex)
	}
	if a.err != nil || decoder(bytes.NewReader(data)).Decode(root) != nil {
		a.fail(errDamaged)
		return nil
	}
	return root
}

func (a *archive) optional(name string) *node {
	if !a.has(name) {
		return nil
	}
	return a.tree(name)
}

// resolve returns the name of the part that a reference in another leads to.
func resolve(from, reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		reference = plain
	}
	if !strings.HasPrefix(reference, "/") {
		reference = path.Join(path.Dir(from), reference)
	}
	return strings.TrimPrefix(reference, "/")
}

// links are a part's relationships, by id.
type links map[string]struct{ kind, target string }

func (a *archive) links(part string) links {
	l := links{}
	folder, name := path.Split(part)
	for n := range a.optional(folder + "_rels/" + name + ".rels").all("Relationship") {
		target := n.attr("Target")
		if n.attr("TargetMode") != "External" {
			target = resolve(part, target)
		}
		l[n.attr("Id")] = struct{ kind, target string }{path.Base(n.attr("Type")), target}
	}
	return l
}

// targets returns the parts of a kind, in the order of their names.
func (l links) targets(kind string) (names []string) {
	for _, link := range l {
		if link.kind == kind {
			names = append(names, link.target)
		}
	}
	slices.Sort(names)
	return names
}

func (l links) first(kind string) string { return append(l.targets(kind), "")[0] }
