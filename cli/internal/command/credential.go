package command

import (
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/readback-mcp/readback/memory/vault"
	"github.com/readback-mcp/readback/research/netguard"
)

func newCredential(app *app) *cobra.Command {
	cmd := &cobra.Command{
		Use:   "credential",
		Short: "Keep passwords that an agent can use but not see",
		Long: "A credential is encrypted, and bound to the origin of its sign-in page. An agent uses it with the login tool,\n" +
			"or as {{secret:NAME}} in form_fill, fill_field and type.",
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	cmd.AddCommand(newCredentialAdd(app), newCredentialList(app), newCredentialRemove(app))
	return cmd
}

func (a *app) vault() *vault.Vault { return vault.New(a.config.Server.Home, a.config.Server.Keeper()) }

// oneName does not repeat the arguments: a second one may well be a password.
func oneName(_ *cobra.Command, args []string) error {
	if len(args) != 1 {
		return errors.New("give one name. A secret is read from standard input, never from an argument")
	}
	return vault.CheckName(args[0])
}

func newCredentialAdd(app *app) *cobra.Command {
	var address, username string
	var isTOTP bool
	cmd := &cobra.Command{
		Use:   "add NAME --url URL",
		Short: "Save a password or a TOTP secret, read from standard input",
		Long:  "On a terminal the secret is asked for, and not shown. Adding to a name that exists changes only what is given.",
		Example: "  readback credential add shop --url https://shop.example/login --username ada\n" +
			"  readback credential add shop --totp < totp-secret.txt",
		Args: oneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			name, store := args[0], app.vault()
			known, err := store.Get(cmd.Context(), name)
			switch {
			case err != nil && !errors.Is(err, vault.ErrNotFound):
				return err
			case address == "" && known.URL == "":
				return errors.New("a new credential needs --url, the address of its sign-in page")
			case address == "":
				address = known.URL
			}
			address = withScheme(address)
			origin, err := vault.Origin(address)
			if err != nil {
				return err
			}
			what := map[bool]string{false: "password", true: "TOTP secret"}[isTOTP]
			secret, err := readSecret(cmd, fmt.Sprintf("Enter the %s for %s: ", what, origin))
			if err != nil {
				return err
			}
			var totp *vault.TOTP
			if isTOTP {
				if totp, err = vault.ParseTOTP(secret); err != nil {
					return err
				}
			}
			err = store.Update(cmd.Context(), name, func(c *vault.Credential) {
				if c.URL = address; username != "" && username != c.Username {
					c.Username, c.Session = username, nil // the session was another account's
				}
				if isTOTP {
					c.TOTP = totp
				} else {
					c.Password = secret
				}
			})
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Saved the %s of %s, for %s only.\n", what, name, origin)
			}
			return err
		},
	}
	cmd.Flags().StringVar(&address, "url", "", "the sign-in page; only its origin gets the secret")
	cmd.Flags().StringVar(&username, "username", "", "the account's name or e-mail address")
	cmd.Flags().BoolVar(&isTOTP, "totp", false, "the input is a TOTP secret, in base32 or as an otpauth:// address")
	return cmd
}

func withScheme(address string) string {
	if strings.Contains(address, "://") {
		return address
	}
	if u, err := url.Parse("//" + address); err == nil && netguard.IsLoopback(u.Hostname()) {
		return "http://" + address
	}
	return "https://" + address
}

// readSecret reads all of standard input but its last line break, or prompts on a terminal.
func readSecret(cmd *cobra.Command, prompt string) (string, error) {
	read := func() ([]byte, error) { return io.ReadAll(io.LimitReader(cmd.InOrStdin(), 2*vault.MaxSecret)) }
	if file, ok := cmd.InOrStdin().(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		fd := int(file.Fd())
		state, err := term.GetState(fd)
		if err != nil {
			return "", err
		}
		fmt.Fprint(cmd.ErrOrStderr(), prompt)
		defer fmt.Fprintln(cmd.ErrOrStderr())
		defer func() { _ = term.Restore(fd, state) }() // an interrupt would leave the echo off
		read = func() ([]byte, error) { return term.ReadPassword(fd) }
	}
	var data []byte
	done := make(chan error, 1)
	go func() {
		var err error
		data, err = read()
		done <- err
	}()
	select {
	case <-cmd.Context().Done():
		return "", errors.New("interrupted; nothing was saved")
	case err := <-done:
		secret := strings.TrimSuffix(strings.TrimSuffix(strings.TrimPrefix(string(data), "\ufeff"), "\n"), "\r")
		if err == nil && secret == "" {
			err = errors.New("standard input was empty. Pipe the secret in, or run this on a terminal")
		}
		return secret, err
	}
}

func newCredentialList(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "list", Short: "List the credentials, without their secrets", Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			all, err := app.vault().List(cmd.Context())
			if err != nil {
				return err
			}
			if len(all) == 0 {
				fmt.Fprintln(cmd.OutOrStdout(), "There are no credentials. Add one with `readback credential add NAME --url URL`.")
				return nil
			}
			table := tabwriter.NewWriter(cmd.OutOrStdout(), 0, 0, 2, ' ', 0)
			fmt.Fprintln(table, "NAME\tORIGIN\tUSERNAME\tHOLDS")
			for _, c := range all {
				var holds []string
				if c.Password != "" {
					holds = append(holds, "password")
				}
				if c.TOTP != nil {
					holds = append(holds, "TOTP")
				}
				if c.Session != nil {
					holds = append(holds, "session of "+c.Session.Saved.Format(time.DateOnly))
				}
				fmt.Fprintf(table, "%s\t%s\t%s\t%s\n", c.Name, c.Origin(), c.Username, strings.Join(holds, ", "))
			}
			return table.Flush()
		},
	}
}

func newCredentialRemove(app *app) *cobra.Command {
	return &cobra.Command{
		Use: "remove NAME", Short: "Delete a credential and its saved session", Args: oneName,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := app.vault().Remove(cmd.Context(), args[0])
			if errors.Is(err, vault.ErrNotFound) {
				return fmt.Errorf("%w. Run `readback credential list`", err)
			}
			if err == nil {
				fmt.Fprintf(cmd.OutOrStdout(), "Removed %s.\n", args[0])
			}
			return err
		},
	}
}
