package config

func researchSettings(*Config) []setting {
	return nil
}
