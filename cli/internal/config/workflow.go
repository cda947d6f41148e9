package config

func workflowSettings(c *Config) []setting {
	workflow := &c.Server.Workflow
	return []setting{
		toggle("require-confirm-submit", &workflow.RequireConfirmSubmit, "hold every write until a person approves it, in the MCP client or with readback approve").shared(mayOmit),
		onOff("read-back", &workflow.NoReadBack, "on (the default), or off: make no extra GET for a verdict").shared(mayOmit),
		scalar("trace", "path", &workflow.Trace, "file for the redacted trace, or off; the default is trace.jsonl in the state folder", parseTrace).pathUnless(isBool).shared(mayOmit),
		text("otlp-endpoint", &workflow.OTLPEndpoint, "also send the trace to this OpenTelemetry collector (OTLP over HTTP)").shared(mayOmit),
		list("otlp-header", &workflow.OTLPHeaders, "NAME=VALUE header for the collector; repeatable").secret().shared(mayOmit),
	}
}

func isBool(value string) bool {
	_, err := parseBool(value)
	return err == nil
}

// parseTrace keeps true and false from being taken as the names of files.
func parseTrace(value string) (string, error) {
	switch on, err := parseBool(value); {
	case err != nil:
		return value, nil
	case on:
		return "", nil
	}
	return "off", nil
}
