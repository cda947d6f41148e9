package sandbox

import (
	"encoding/json"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Any program that has this package, a test or a library's user too, can be a script's process. Its main never runs.
func init() {
	if len(os.Args) == 1 && os.Args[0] == processName {
		serve()
		os.Exit(0)
	}
}

// serve runs the one script of this process.
func serve() {
	go watchMemory()
	input := json.NewDecoder(os.Stdin)
	var program Program
	if input.Decode(&program) != nil {
		return
	}
	i := &interpreter{events: json.NewEncoder(os.Stdout), values: make(chan Value)}
	// The input is read even while the script computes, so that the process does not outlive its parent.
	go func() {
		for {
			var value Value
			if input.Decode(&value) != nil {
				os.Exit(1)
			}
			i.values <- value
		}
	}()
	i.send(event{Error: i.run(program)})
}

// watchMemory ends the process once it holds too much. Of the systems that we run on, only Linux could do that for it.
func watchMemory() {
	debug.SetMemoryLimit(maxMemoryBytes / 2) // so that garbage is collected before it counts
	held := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/memory/classes/heap/stacks:bytes"}}
	for range time.Tick(10 * time.Millisecond) {
		if metrics.Read(held); held[0].Value.Uint64()+held[1].Value.Uint64() > maxMemoryBytes {
			os.Exit(1)
		}
	}
}
