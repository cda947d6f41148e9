package config

func workflowSettings(c *Config) []setting {
	workflow := &c.Server.Workflow
	return []setting{
		toggle("require-confirm-submit", &workflow.RequireConfirmSubmit, "hold every write until a person approves it, in the MCP client or with readback approve").shared(mayOmit),
		text("trace", &workflow.Trace, "file for the redacted trace, or off; the default is trace.jsonl in the state folder").shared(mayOmit),
		text("otlp-endpoint", &workflow.OTLPEndpoint, "also send the trace to this OpenTelemetry collector (OTLP over HTTP)").shared(mayOmit),
		list("otlp-header", &workflow.OTLPHeaders, "NAME=VALUE header for the collector; repeatable").secret().shared(mayOmit),
	}
}
