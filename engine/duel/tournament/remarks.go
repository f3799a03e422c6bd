package tournament

import "slices"

// Remarks returns the paragraphs of the report besides its caption, its tables and its list of forfeits.
func (r Report) Remarks() []string {
	summary := r.cyclesSummary()
	if r.Match {
		summary = r.matchSummary()
	}
	return slices.DeleteFunc(append([]string{summary}, r.notes()...), func(s string) bool { return s == "" })
}
