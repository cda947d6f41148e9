package config

func memorySettings(c *Config) []setting {
	m := &c.Server.Memory
	m.RetentionDays = 180
	return []setting{
		text("memory", &m.Store, "where memory is kept: local, qdrant or off; the default is qdrant if --qdrant-url is given, or else local"),
		text("tenant", &m.Tenant, "whose memory to use; tenants share nothing"),
		toggle("learn", &m.Learn, "learn playbooks from accepted forms, and episodes from failed ones").shared(mayOmit),
		toggle("keep-sources", &m.KeepSources, "keep the pages that are read, for later runs").shared(mayOmit),
		number("retention-days", &m.RetentionDays, "how long memory keeps all but your own facts; the default is 180, and 0 is for ever").shared(mayOmit),
		text("qdrant-url", &m.Qdrant.URL, "Qdrant's gRPC address, such as http://localhost:6334; https for TLS"),
		text("qdrant-key", &m.Qdrant.APIKey, "Qdrant's API key; prefer the variable").secret().shared(mayOmit),
		text("qdrant-collection", &m.Qdrant.Collection, "the collection; the default is readback"),
		number("qdrant-shards", &m.Qdrant.Shards, "shards of a new collection (0: the server's default)").shared(mayOmit),
		number("qdrant-replicas", &m.Qdrant.Replicas, "copies of each shard of a new collection (0: the server's default)").shared(mayOmit),
		text("embed-dir", &m.Model.Dir, "a folder with a BERT sentence encoder, instead of the downloaded one").path().shared(mayOmit),
		text("embed-url", &m.Model.URL, "an OpenAI-compatible or Ollama endpoint for embeddings; it is sent the text"),
		text("embed-model", &m.Model.Name, "the model to ask that endpoint for").shared(mayOmit),
		text("embed-key", &m.Model.APIKey, "that endpoint's API key; prefer the variable").secret().shared(mayOmit),
	}
}
