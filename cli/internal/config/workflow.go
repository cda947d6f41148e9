package config

func workflowSettings(*Config) []setting {
	return nil
}
