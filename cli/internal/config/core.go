package config

import (
	"strings"

	"github.com/readback-mcp/readback/research/netguard"
)

func coreSettings(c *Config) []setting {
	server := &c.Server
	return []setting{
		text("tools", &server.Tools, "tools to list over MCP: auto (the default), lean, core, research, forms or all").shared(notShared),
		toggle("structured", &server.Structured, "add typed JSON to MCP replies").shared(notShared),
		toggle("verbose", &c.Verbose, "log each call to standard error").shared(notShared),
		text("session", &c.Session, "the background session that shell commands share").shared(notShared).doorOrShell(),
		text("token", &c.Token, "bearer token that HTTP and A2A callers must send; prefer the variable").secret().shared(notShared).doorOrShell(),
		list("public-host", &c.PublicHosts, "a name by which HTTP and A2A callers reach this server; repeatable").shared(notShared).doorOrShell(),
		number("max-sessions", &c.MaxSessions, "how many HTTP or A2A sessions there may be at once; the default is 32").shared(notShared).doorOrShell(),
		duration("idle", &c.Idle, "end a background, HTTP or A2A session after this long without a call; the default is 30m").shared(mayOmit).doorOrShell(),
		text("chrome-path", &server.ChromePath, "the browser to launch, instead of the user's default").pathUnless(isCommand).shared(mayOmit),
		toggle("headed", &server.Headed, "show the browser's window").shared(mayOmit),
		text("profile-dir", &server.ProfileDir, "a profile that keeps logins, instead of a throwaway one").path(),
		text("cdp-url", &server.CDPURL, "attach to a running Chrome instead of launching one"),
		list("upload-dir", &server.UploadDirs, "a folder that files may be uploaded from; repeatable").path(),
		text("download-dir", &server.DownloadDir, "where downloads are saved").path().shared(mayOmit),
		text("output-dir", &server.OutputDir, "the only folder to which the file argument of a tool can write").path().shared(mayOmit),
	}
}

// isCommand reports whether value is a name to look for in PATH.
func isCommand(value string) bool { return !strings.ContainsAny(value, `/\`) }

func networkSettings(c *Config) []setting {
	policy := &c.Server.Network
	return []setting{
		list("allow-domain", &policy.AllowDomains, "allow only this HOST[:PORT] and its subdomains; repeatable").shared(mayOmit),
		list("allow-private", &policy.AllowPrivate, "allow private addresses: all of them, or =HOST or =CIDR; repeatable").orAll(netguard.AllPrivate),
		toggle("block-loopback", &policy.BlockLoopback, "refuse this machine's own addresses").shared(mayOmit),
		text("proxy", &policy.Proxy, "upstream proxy URL, or direct; the default is HTTP_PROXY and HTTPS_PROXY"),
		text("no-proxy", &policy.NoProxy, "hosts to reach without the upstream proxy; the default is NO_PROXY"),
		text("ca-file", &policy.CAFile, "PEM file of further certificate authorities to trust").path(),
		list("insecure-host", &policy.InsecureHosts, "accept a self-signed certificate from this HOST[:PORT]; repeatable"),
	}
}
