//go:build !race

package pdf

import "github.com/tetratelabs/wazero"

func runtimeConfig() wazero.RuntimeConfig { return wazero.NewRuntimeConfig() }
