package output

import "github.com/readback-mcp/readback/mcpserver/internal/tool"

// Saved is a file that a tool has written.
type Saved struct {
	Path  string `json:"path"`
	Bytes int    `json:"bytes"`
}

// Save is Write for a tool that tells of the file in its result.
func (f Folder) Save(file File, data []byte) (*Saved, error) {
	path, err := f.Write(file, data)
	if err != nil {
		return nil, err
	}
	return &Saved{Path: path, Bytes: len(data)}, nil
}

// Render names the file.
func (s *Saved) Render(text *tool.Text) {
	text.Line("Wrote %s (%d bytes).", tool.Clip(s.Path, 1000), s.Bytes)
}
