package config

func researchSettings(c *Config) []setting {
	r := &c.Server.Research
	return []setting{
		text("searxng-url", &r.SearXNG, "search through this SearXNG instance").shared(mayOmit),
		text("brave-key", &r.BraveKey, "search through Brave with this API key").secret().shared(mayOmit),
		text("brave-url", &r.BraveURL, "send Brave searches to this address instead").shared(mayOmit),
		number("page-budget", &r.PageBudget, "pages a session may read, loopback aside (0: 2500)").shared(mayOmit),
		number("search-budget", &r.SearchBudget, "searches a session may make (0: 200)").shared(mayOmit),
		duration("host-spacing", &r.Spacing, "least time between requests to a host (0: 500ms)").shared(mayOmit),
		toggle("ignore-robots", &r.IgnoreRobots, "let open_many, crawl and extract disregard robots.txt"),
	}
}
