package tool

// Schema returns the JSON Schema of the tool's arguments, in the subset that
// every client takes. The short one leaves out the rare arguments.
func (t Tool) Schema(short bool) map[string]any {
	return Param{Type: Object, Fields: t.Params()}.schema(short)
}

func (p Param) schema(short bool) map[string]any {
	node := map[string]any{"type": p.Type}
	if p.Desc != "" {
		node["description"] = p.Desc
	}
	if p.Enum != nil {
		node["enum"] = p.Enum
	}
	switch p.Type {
	case Integer, Number:
		if p.Min != nil {
			node["minimum"] = *p.Min
		}
		if p.Max != nil {
			node["maximum"] = *p.Max
		}
	case Array:
		node["items"] = p.Item.schema(short)
	case Object:
		properties := map[string]any{}
		var required []string
		for _, field := range p.Fields {
			if field.Required {
				required = append(required, field.Name)
			} else if field.Rare && short {
				continue
			}
			properties[field.Name] = field.schema(short)
		}
		node["properties"] = properties
		if required != nil {
			node["required"] = required
		}
	}
	return node
}
