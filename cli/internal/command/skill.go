package command

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/readback-mcp/readback/cli/internal/skill"
)

func newSkill() *cobra.Command {
	return &cobra.Command{
		Use:     "skill",
		Short:   "Print the skill file that teaches a coding agent these commands",
		Example: "  mkdir -p ~/.claude/skills/readback && readback skill > ~/.claude/skills/readback/SKILL.md",
		Args:    cobra.NoArgs,
		Run:     func(cmd *cobra.Command, _ []string) { fmt.Fprint(cmd.OutOrStdout(), skill.Text) },
	}
}
