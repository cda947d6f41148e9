package sandbox

import (
	"encoding/json"
	"os"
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
	input := json.NewDecoder(os.Stdin)
	var program Program
	if input.Decode(&program) != nil {
		return
	}
	i := &interpreter{events: json.NewEncoder(os.Stdout), values: make(chan Value), memory: watchMemory()}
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
