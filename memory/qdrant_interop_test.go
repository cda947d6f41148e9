//go:build interop

package memory_test

import (
	"bufio"
	"cmp"
	"context"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/qdrant/go-client/qdrant"

	"github.com/readback-mcp/readback/fixtures/testkit"
	"github.com/readback-mcp/readback/memory"
)

// front starts the test front on Qdrant's engine, and returns its address.
func front(t *testing.T, flags ...string) string {
	address, _ := faultyFront(t, flags...)
	return address
}

// faultyFront also returns a function that has the front act out a cluster's fault.
func faultyFront(t *testing.T, flags ...string) (address string, act func(fault string)) {
	script := filepath.Join(testkit.Root(t), "scripts", "interop", "qdrant", "front.py")
	command := exec.Command(testkit.Python(t, "qdrant"), append([]string{script, t.TempDir()}, flags...)...)
	command.Stderr, command.Env = os.Stderr, append(os.Environ(), "GRPC_VERBOSITY=ERROR")
	in, out := must(command.StdinPipe()), must(command.StdoutPipe())
	check(t, command.Start())
	t.Cleanup(func() {
		in.Close()
		check(t, command.Wait())
	})
	lines := bufio.NewReader(out)
	return "127.0.0.1:" + strings.TrimSpace(must(lines.ReadString('\n'))), func(fault string) {
		must(in.Write([]byte(fault + "\n")))
		must(lines.ReadString('\n'))
	}
}

func client(t *testing.T, server memory.Qdrant) *qdrant.Client {
	u := must(url.Parse(server.URL))
	c := must(qdrant.NewClient(&qdrant.Config{
		Host: u.Hostname(), Port: must(strconv.Atoi(cmp.Or(u.Port(), "6334"))), APIKey: server.APIKey, UseTLS: u.Scheme == "https", SkipCompatibilityCheck: true, PoolSize: 1,
	}))
	t.Cleanup(func() { c.Close() })
	return c
}

// collectionOn gives each test a collection of its own, and drops it afterwards.
func collectionOn(server memory.Qdrant) place {
	return func(t *testing.T) memory.Options {
		server.Collection = "readback-test-" + rand.Text()
		c, name := client(t, server), server.Collection
		t.Cleanup(func() { check(t, c.DeleteCollection(context.Background(), name)) })
		return memory.Options{Dir: t.TempDir(), Qdrant: server}
	}
}

func TestInteropQdrant(t *testing.T) {
	if address := os.Getenv("READBACK_TEST_QDRANT"); address != "" {
		contract(t, collectionOn(memory.Qdrant{URL: address, APIKey: os.Getenv("READBACK_TEST_QDRANT_KEY")}))
		return
	}
	for _, version := range []string{"1.17.1", "1.12.2"} {
		t.Run(version, func(t *testing.T) {
			contract(t, collectionOn(memory.Qdrant{URL: "http://" + front(t, "--version", version)}))
		})
	}
}

func TestInteropQdrantTooOld(t *testing.T) {
	m := open(t, memory.Options{Dir: t.TempDir(), Qdrant: memory.Qdrant{URL: "http://" + front(t, "--version", "1.12.1")}})
	if _, err := m.Remember(t.Context(), "a", "b"); err == nil || !strings.Contains(err.Error(), "Upgrade it to 1.12.2") {
		t.Error(err)
	}
}

func TestInteropQdrantFaults(t *testing.T) {
	address, act := faultyFront(t)
	const down = "memory_unavailable"
	for _, c := range []struct {
		fault       string
		replicas    int
		read, write string
	}{
		{"lost node", 1, down, down}, {"lost node", 2, "", down}, {"lost node", 3, "", ""},
		{"lost shard", 1, down, down}, {"rate limit", 1, "", ""},
	} {
		m := open(t, collectionOn(memory.Qdrant{URL: "http://" + address, Replicas: c.replicas})(t))
		must(m.Remember(t.Context(), "city", "Leith"))
		act(c.fault)
		status, read := m.Status(t.Context())
		_, write := m.Remember(t.Context(), "town", "Perth")
		act("none")
		for _, got := range []struct {
			err  error
			code string
		}{{read, c.read}, {write, c.write}} {
			if got.code == "" && got.err != nil || got.code != "" && codeOf(0, got.err) != got.code {
				t.Errorf("%+v: read %v, write %v", c, read, write)
			}
		}
		if read == nil {
			equal(t, status.Facts, 1)
		}
	}
}

func TestInteropQdrantSeesNoPlaintext(t *testing.T) {
	log := filepath.Join(t.TempDir(), "wire")
	options := collectionOn(memory.Qdrant{URL: "http://" + front(t, "--log", log), Shards: 3, Replicas: 2})(t)
	options.Tenant, options.Model = "finance", topics(t, "one")
	m := open(t, options)
	populate(t, m)
	equal(t, len(found(t, m, "barrage turbines membership")), 1)
	must(m.Forget(t.Context(), "club.example"))
	wire := must(os.ReadFile(log))
	if unreadable(t, "the wire", wire); !strings.Contains(string(wire), "sealed") {
		t.Error("no point was logged")
	}

	info := must(client(t, options.Qdrant).GetCollectionInfo(t.Context(), options.Qdrant.Collection))
	params := info.GetConfig().GetParams()
	equal(t, []uint32{params.GetShardNumber(), params.GetReplicationFactor()}, []uint32{3, 2})
	equal(t, info.GetPayloadSchema()["tenant"].GetParams().GetKeywordIndexParams().GetIsTenant(), true)
}

func TestInteropQdrantTLSAndKey(t *testing.T) {
	borrowed := httptest.NewTLSServer(nil) // for its certificate, which names 127.0.0.1
	borrowed.Close()
	identity, path := borrowed.TLS.Certificates[0], filepath.Join(t.TempDir(), "server.pem")
	check(t, os.WriteFile(path, append(
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: identity.Certificate[0]}),
		pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(identity.PrivateKey))})...), 0o600))
	address := "https://" + front(t, "--pem", path, "--api-key", "right")
	for want, server := range map[string]memory.Qdrant{
		"":                    {URL: address, CAFile: path, APIKey: "right"},
		"READBACK_QDRANT_KEY": {URL: address, CAFile: path, APIKey: "wrong"},
		"certificate":         {URL: address, APIKey: "right"},
	} {
		_, err := open(t, memory.Options{Dir: t.TempDir(), Qdrant: server}).Remember(t.Context(), "a", "b")
		if (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
