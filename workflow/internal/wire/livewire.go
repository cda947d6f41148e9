package wire

// components reads the validation errors that Livewire keeps in the snapshot of
// each component. The rest of a snapshot is the component's own data.
func (r *reader) components(value any) {
	list, _ := value.([]any)
	for _, item := range list {
		component, _ := item.(map[string]any)
		for _, document := range Documents(scalar(component["snapshot"])) {
			snapshot, _ := document.(map[string]any)
			if memo, _ := snapshot["memo"].(map[string]any); filled(memo["errors"]) {
				r.take(Refuses)
				r.gather("", memo["errors"], 0)
			}
		}
	}
}
