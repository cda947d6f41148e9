package layout

import (
	"cmp"
	"slices"
	"sort"
)

// rules are a page's drawn lines: those across by height, and those down from left to right.
type rules struct{ across, down []Box }

func sortRules(all []Box) rules {
	var r rules
	for _, rule := range all {
		if rule.Width() > rule.Height() {
			r.across = append(r.across, rule)
		} else {
			r.down = append(r.down, rule)
		}
	}
	slices.SortFunc(r.across, func(a, b Box) int { return cmp.Compare(a.middle(), b.middle()) })
	r.down = append(r.down, r.openSides()...)
	slices.SortFunc(r.down, func(a, b Box) int { return cmp.Compare(a.Left, b.Left) })
	return r
}

// openSides closes the tables that have rules between their columns but none at their sides, where the rules across end.
func (r rules) openSides() (sides []Box) {
	const near, mostAcross = 2, 64
	known := map[Box]bool{}
	for _, down := range r.down {
		first := sort.Search(len(r.across), func(i int) bool { return r.across[i].middle() >= down.Top-near })
		for _, across := range r.across[first:min(first+mostAcross, len(r.across))] {
			if across.middle() > down.Top+near || across.Gap(down) > near {
				continue
			}
			for _, x := range []float64{across.Left, across.Right} {
				if side := (Box{x, down.Top, x, down.Bottom}); side.Gap(down) > near && !known[side] {
					sides, known[side] = append(sides, side), true
				}
			}
		}
	}
	return sides
}

// crosses reports whether rules across cover most of the width of area, within its height.
func (r rules) crosses(area Box) bool {
	first := sort.Search(len(r.across), func(i int) bool { return r.across[i].middle() >= area.Top })
	covered := 0.0
	for _, rule := range r.across[first:] {
		if rule.middle() > area.Bottom {
			break
		}
		covered += max(0, min(rule.Right, area.Right)-max(rule.Left, area.Left))
	}
	return covered > area.Width()/2
}

// strike reports whether a rule runs through a word's small letters, and not under or over them.
func (r rules) strike(word Box) bool {
	h := word.Height()
	return r.crosses(Box{word.Left, word.Top + 0.35*h, word.Right, word.Bottom - 0.3*h})
}

// part reports whether a rule runs down between two boxes on one line.
func (r rules) part(a, b Box) bool {
	from, to := min(a.Right, b.Right)-1, max(a.Left, b.Left)
	first := sort.Search(len(r.down), func(i int) bool { return r.down[i].Left >= from })
	for _, rule := range r.down[first:] {
		if rule.Left > to {
			break
		}
		if rule.Top < b.middle() && b.middle() < rule.Bottom {
			return true
		}
	}
	return false
}
