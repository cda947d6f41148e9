package cdp

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/go-rod/rod"
	"github.com/go-rod/rod/lib/proto"
)

const quitPoll = 10 * time.Millisecond

// quit lets the browser write its cookies and storage to disk.
func (c *Chrome) quit() {
	ctx, cancel := context.WithTimeout(context.Background(), quitTimeout)
	defer cancel()
	_ = c.flush(ctx)                                    // without it, they are still written nearly every time
	_, _ = c.client.send(ctx, "", "Browser.close", nil) // it often exits before it answers
	select {
	case <-c.process.exited:
	case <-ctx.Done():
	}
}

// flush closes the pages and returns when cookies and local storage are on disk.
// On a busy machine Chrome can exit before it has written them, and the protocol
// has no command for that. But a site's storage is queued for writing when its
// last process ends, and clearing a site that has no data answers behind that queue.
func (c *Chrome) flush(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, quitTimeout/2)
	defer cancel()
	browser := c.browser.Context(ctx)
	before := renderers(browser)
	blank, err := proto.TargetCreateTarget{URL: "about:blank", Background: true}.Call(browser)
	if err != nil {
		return err
	}
	if err := closePages(browser, blank.TargetID); err != nil {
		return err
	}
	after := renderers(browser)
	ending := func(pid int) bool {
		command, _ := os.ReadFile(fmt.Sprintf("/proc/%d/cmdline", pid)) // empty once it has ended, and on other systems
		return len(command) > 0 && !slices.Contains(after, pid)
	}
	for began := time.Now(); slices.ContainsFunc(before, ending) && time.Since(began) < 2*time.Second; {
		time.Sleep(quitPoll)
	}
	attached, err := proto.TargetAttachToTarget{TargetID: blank.TargetID, Flatten: true}.Call(browser)
	if err != nil {
		return err
	}
	clearing := proto.StorageClearDataForOrigin{Origin: "http://readback.invalid", StorageTypes: "cookies,local_storage"}
	_, err = c.client.send(ctx, string(attached.SessionID), clearing.ProtoReq(), clearing)
	return err
}

// closePages closes every page but one, and waits until they have gone.
func closePages(browser *rod.Browser, keep proto.TargetTargetID) error {
	for asked := map[proto.TargetTargetID]bool{keep: true}; ; time.Sleep(quitPoll) {
		pages, err := proto.TargetGetTargets{Filter: proto.TargetTargetFilter{{Type: "page"}}}.Call(browser)
		if err != nil || len(pages.TargetInfos) <= 1 {
			return err
		}
		for _, page := range pages.TargetInfos {
			if !asked[page.TargetID] {
				asked[page.TargetID] = true
				_, _ = proto.TargetCloseTarget{TargetID: page.TargetID}.Call(browser) // it may have gone by itself
			}
		}
	}
}

// renderers returns the ids of the pages' processes; none if Chrome does not say.
func renderers(browser *rod.Browser) (pids []int) {
	if got, err := (proto.SystemInfoGetProcessInfo{}).Call(browser); err == nil {
		for _, process := range got.ProcessInfo {
			if process.Type == "renderer" {
				pids = append(pids, process.ID)
			}
		}
	}
	return pids
}
