//go:build race

package pdf

import "github.com/tetratelabs/wazero"

// runtimeConfig interprets PDFium, because under the race detector compiling
// it takes longer than a call may last.
func runtimeConfig() wazero.RuntimeConfig { return wazero.NewRuntimeConfigInterpreter() }
