package main

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"strings"
	"text/template"

	"github.com/readback-mcp/readback/cli/internal/skill"
)

//go:embed all:files
var sources embed.FS

// release is what the files are filled in from.
type release struct {
	platform
	Version         string
	binary, license []byte
}

// Summary describes the program wherever a package has room for one line.
func (release) Summary() string { return "A browser for AI coding agents that checks its own work" }

// fill returns one of the embedded files, filled in, under a new name. They are
// part of this program, so a fault in one is a bug.
func (r release) fill(name, source string) file {
	var out bytes.Buffer
	if err := template.Must(template.ParseFS(sources, "files/"+source)).Execute(&out, r); err != nil {
		panic(err)
	}
	return file{name: name, data: out.Bytes(), executable: strings.HasSuffix(name, ".sh")}
}

// common returns what is the same on every platform.
func (r release) common() []file {
	files := []file{
		{name: "claude-plugin/skills/readback/SKILL.md", data: []byte(skill.Text)},
		{name: "gemini-extension/skills/readback/SKILL.md", data: []byte(skill.Text)},
	}
	for _, name := range []string{
		"install.sh",
		"claude-plugin/.claude-plugin/plugin.json",
		"claude-plugin/.claude-plugin/marketplace.json",
		"gemini-extension/gemini-extension.json",
	} {
		files = append(files, r.fill(name, name))
	}
	return files
}

// packages returns the packages that carry this platform's binary.
func (r release) packages() ([]file, error) {
	program := func(dir string) file { return file{dir + r.Program(), r.binary, true} }
	license := func(dir string) file { return file{name: dir + "LICENSE", data: r.license} }
	node := r.Version + "-" + r.NodeOS + "-" + r.NodeArch
	extension, pack := ".tar.gz", tarred
	if r.OS == "windows" {
		extension, pack = ".zip", zipped
	}

	var packages []file
	for _, p := range []struct {
		name  string
		pack  func([]file) ([]byte, error)
		files []file
	}{
		{"readback_" + r.Version + "_" + r.OS + "_" + r.Arch + extension, pack, []file{program(""), license("")}},
		{"readback_mcp-" + r.Version + "-py3-none-" + r.wheel + ".whl", zipped, r.wheelFiles()},
		{"readback-mcp-" + node + ".tgz", tarred, []file{r.fill("package/package.json", "npm.json"), program("package/bin/"), license("package/")}},
		{"readback-" + node + ".mcpb", zipped, []file{r.fill("manifest.json", "mcpb.json"), program("server/"), license("")}},
		{"readback-" + node + ".vsix", zipped, []file{
			r.fill("extension.vsixmanifest", "vscode/manifest.xml"), r.fill("[Content_Types].xml", "vscode/content-types.xml"),
			r.fill("extension/package.json", "vscode/extension.json"), r.fill("extension/extension.js", "vscode/extension.js"),
			program("extension/bin/"), license("extension/"),
		}},
	} {
		data, err := p.pack(p.files)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.name, err)
		}
		packages = append(packages, file{name: p.name, data: data})
	}
	return packages, nil
}

// wheelFiles installs the binary as a script, so no Python stands between a
// client and the server.
func (r release) wheelFiles() []file {
	base := "readback_mcp-" + r.Version
	wheel := "Wheel-Version: 1.0\nGenerator: readback\nRoot-Is-Purelib: false\n"
	for tag := range strings.SplitSeq(r.wheel, ".") {
		wheel += "Tag: py3-none-" + tag + "\n"
	}
	files := []file{
		{base + ".data/scripts/" + r.Program(), r.binary, true},
		{name: base + ".dist-info/licenses/LICENSE", data: r.license},
		{name: base + ".dist-info/WHEEL", data: []byte(wheel)},
		r.fill(base+".dist-info/METADATA", "wheel-metadata.txt"),
	}
	record := file{name: base + ".dist-info/RECORD"}
	for _, f := range files {
		sum := sha256.Sum256(f.data)
		record.data = fmt.Appendf(record.data, "%s,sha256=%s,%d\n", f.name, base64.RawURLEncoding.EncodeToString(sum[:]), len(f.data))
	}
	record.data = append(record.data, record.name+",,\n"...)
	return append(files, record)
}
