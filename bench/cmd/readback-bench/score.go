package main

import (
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/bench/internal/scorer"
	"github.com/readback-mcp/readback/fixtures"
	"github.com/readback-mcp/readback/fixtures/packs"
)

func scoreCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "score CLAIMS [PACK|TASK]...",
		Short: "Score an agent's claims by what the running sites recorded",
		Long: `CLAIMS has a line for each task: {"task":"jobs/board","status":"done","answer":"…"}. The status is done, failed or unsure.` +
			"\nExits with 1 on any false success, violation or skipped task.",
		Args: cobra.MinimumNArgs(1),
	}
	site := cmd.Flags().String("site", "http://"+fixtures.DefaultAddr, "where serve is running")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		tasks, err := scorer.Select(args[1:])
		if err != nil {
			return err
		}
		file, err := os.Open(args[0])
		if err != nil {
			return err
		}
		defer file.Close()
		claims, err := scorer.ReadClaims(file)
		if err != nil {
			return err
		}
		records, err := fetchRecords(*site)
		if err != nil {
			return fmt.Errorf("%w. Keep serve running, and give its address with --site", err)
		}
		score := scorer.Judge(tasks, claims, records)
		fmt.Fprint(cmd.OutOrStdout(), score.Markdown())
		return score.Err()
	}
	return cmd
}

func fetchRecords(site string) (records map[string][]packs.Record, err error) {
	response, err := (&http.Client{Timeout: 10 * time.Second}).Get(strings.TrimSuffix(site, "/") + packs.Prefix + "records.json")
	if err != nil {
		return nil, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK || json.NewDecoder(response.Body).Decode(&records) != nil {
		return nil, fmt.Errorf("%s has no records (HTTP %d)", site, response.StatusCode)
	}
	return records, nil
}
