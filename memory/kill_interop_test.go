//go:build interop

package memory_test

import (
	"bufio"
	"database/sql"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/readback-mcp/readback/memory"
)

// TestWriterProcess is the process that is killed. It names each thing once it is saved.
func TestWriterProcess(t *testing.T) {
	dir, prefix := os.Getenv("TEST_WRITER_DIR"), os.Getenv("TEST_WRITER_NAME")
	if dir == "" {
		t.Skip("only run by TestInteropKilledWriters")
	}
	m := open(t, memory.Options{Dir: dir})
	for i := 0; ; i++ {
		name := fmt.Sprintf("%sn%d", prefix, i)
		must(m.Remember(t.Context(), name, "value of "+name))
		keep(t, m, "https://a.example/"+name, strings.Repeat("The page "+name+" has much to say. ", 80))
		fmt.Println("saved", name)
	}
}

func TestInteropKilledWriters(t *testing.T) {
	const writers, kills = 4, 200
	options := embedded(t)
	saved := make([][]string, writers)
	var group sync.WaitGroup
	for writer := range writers {
		group.Go(func() {
			random := rand.New(rand.NewPCG(uint64(writer), 0))
			for life := range kills / writers {
				command := exec.Command(os.Args[0], "-test.run=^TestWriterProcess$")
				command.Env = append(os.Environ(), "TEST_WRITER_DIR="+options.Dir, fmt.Sprintf("TEST_WRITER_NAME=w%dl%d", writer, life))
				command.Stderr = os.Stderr
				lines := bufio.NewScanner(must(command.StdoutPipe()))
				if err := command.Start(); err != nil {
					t.Error(err)
					return
				}
				// Some die while they start or create the store, and the others in mid-flow.
				kill := sync.OnceFunc(func() {
					time.AfterFunc(time.Duration(random.IntN(30_000))*time.Microsecond, func() { _ = command.Process.Kill() })
				})
				if life%5 == 0 {
					kill()
				}
				for lines.Scan() {
					name, ok := strings.CutPrefix(lines.Text(), "saved ")
					if kill(); !ok {
						t.Errorf("a writer said: %s", lines.Text())
						continue
					}
					saved[writer] = append(saved[writer], name)
				}
				if err := command.Wait(); err == nil {
					t.Error("a writer ended by itself")
				}
			}
		})
	}
	group.Wait()

	m, total := open(t, options), 0
	for _, names := range saved {
		for _, name := range names {
			total++
			equal(t, must(m.Fact(t.Context(), name)).Value, "value of "+name)
			equal(t, found(t, m, name)[0], "https://a.example/"+name)
		}
	}
	if t.Logf("%d facts and as many sources were acknowledged", total); total < kills*4/5 {
		t.Error("too few")
	}
	equal(t, must(m.Prune(t.Context())), memory.Counts{})
	db := must(sql.Open("sqlite", filepath.Join(options.Dir, "memory.db")))
	defer db.Close()
	var integrity string
	check(t, db.QueryRow("PRAGMA integrity_check").Scan(&integrity))
	equal(t, integrity, "ok")
}
