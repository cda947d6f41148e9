package tabs

import "github.com/readback-mcp/readback/cdp"

// Process returns the running Chrome, or nil.
func (c *Chrome) Process() *cdp.Chrome {
	c.turn <- struct{}{}
	defer c.turn.give()
	return c.process
}

// CloseIdle does what the idle timer does.
func (c *Chrome) CloseIdle() { c.closeIdle() }
