package install

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"stillopen/cmd/stillopen/internal/clients"
	"stillopen/cmd/stillopen/internal/program"
)

// A keeper is a serverFile that setup reads, but that only the client's own program may change.
type keeper struct {
	*document
	client   clients.Keeper
	path     string     // of the program, or "" if it is missing
	commands [][]string // the arguments of each that is to be run
}

func openKept(c *Change, client clients.Keeper, path string) *keeper {
	c.keeper = &keeper{document: openJSON(c, clients.Format{}), client: client, path: path}
	return c.keeper
}

func (k *keeper) putServer(server clients.Server) {
	if k.find(jsonServers, clients.ServerName) != nil {
		k.commands = append(k.commands, k.client.Remove)
	}
	k.plan(slices.Concat(k.client.Add, []string{server.Command}, server.Args))
}

func (k *keeper) removeServer() { k.plan(k.client.Remove) }

// plan adds the last command.
func (k *keeper) plan(args []string) {
	k.commands = append(k.commands, args)
	if k.path == "" && k.Err == nil {
		k.giveUp(errors.New(k.client.Program+" is not on PATH"), k.commands)
	}
}

func (k *keeper) run(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, time.Minute)
	defer cancel()
	for i, args := range k.commands {
		_, err := program.New(ctx, "", k.path, args...).Text()
		switch {
		case err == nil:
			continue
		case strings.Contains(err.Error(), k.client.Taken):
			k.commands = nil
			k.Advice = []string{"It has a server of that name already, which setup cannot see and leaves alone. " +
				"To have it replaced, run this and then setup again:" + k.show(k.client.Remove)}
		default:
			k.giveUp(err, k.commands[i:])
		}
		return
	}
}

// giveUp leaves the rest of the commands to the user.
func (k *keeper) giveUp(err error, rest [][]string) {
	k.Err = fmt.Errorf("cannot change the server in %s: %w\nTo finish, run:%s", k.Path, err, k.show(rest...))
}

func (k *keeper) show(commands ...[]string) string {
	var lines strings.Builder
	for _, args := range commands {
		fmt.Fprintf(&lines, "\n    %s %s", k.client.Program, quote(args...))
	}
	return lines.String()
}
