package extraction

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"text/tabwriter"
	"time"
)

// Report writes a table with a row for each set, part and extractor.
func Report(out io.Writer, samples []Sample, results []Result, byType bool) error {
	groups := map[string][]int{}
	both := slices.ContainsFunc(samples, func(s Sample) bool { return s.Part != samples[0].Part })
	for i, s := range samples {
		keys := []string{s.Set + "\t" + s.Part}
		if both {
			keys = append(keys, s.Set+"\tall")
		}
		if byType && s.Type != "" {
			keys = append(keys, s.Set+": "+s.Type+"\t"+s.Part)
		}
		for _, key := range keys {
			groups[key] = append(groups[key], i)
		}
	}
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "set\tpart\tpages\textractor\tF1\tprecision\trecall\tCPU ms a page")
	for _, key := range slices.Sorted(maps.Keys(groups)) {
		for _, r := range results {
			var members []Sample
			var texts []string
			var cpu time.Duration
			for _, i := range groups[key] {
				members, texts = append(members, samples[i]), append(texts, r.Texts[i])
				if r.CPU != nil {
					cpu += r.CPU[i]
				}
			}
			s, ms := scoreSet(members, texts), "-"
			if r.CPU != nil {
				ms = fmt.Sprintf("%.1f", cpu.Seconds()*1000/float64(len(members)))
			}
			fmt.Fprintf(table, "%s\t%d\t%s\t%.3f\t%.3f\t%.3f\t%s\n", key, len(members), r.Name, s.f1, s.precision, s.recall, ms)
		}
	}
	return table.Flush()
}
