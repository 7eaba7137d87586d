package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/shadowtick/shadowtick/lockstep"
)

const ticketFormat = "shadowtick ticket %d %x\n"

// readTicket gives the zero ticket if there is no such file.
func readTicket(path string) (ticket lockstep.Ticket, err error) {
	if path == "" {
		return ticket, errors.New("--ticket is empty: name a file")
	}
	in, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return ticket, nil
	} else if err != nil {
		return ticket, fmt.Errorf("--ticket: %w", err)
	}
	var secret []byte
	_, err = fmt.Fscanf(io.LimitReader(in, 256), ticketFormat, &ticket.Seat, &secret)
	if cmp.Or(err, in.Close()) != nil || len(secret) != len(ticket.Secret) {
		return ticket, fmt.Errorf("--ticket %s is not a ticket: name a new file, or one that join wrote", path)
	}
	copy(ticket.Secret[:], secret)
	return ticket, nil
}

// writeTicket makes a file that only its owner can read, and that a crash leaves whole or absent.
func writeTicket(path string, ticket lockstep.Ticket) error {
	out, err := os.CreateTemp(filepath.Dir(path), ".shadowtick-*")
	if err != nil {
		return fmt.Errorf("--ticket: %w", err)
	}
	_, err = fmt.Fprintf(out, ticketFormat, ticket.Seat, ticket.Secret)
	if err = errors.Join(err, out.Close()); err == nil {
		err = os.Rename(out.Name(), path)
	}
	if err != nil {
		return fmt.Errorf("--ticket: %w", errors.Join(err, os.Remove(out.Name())))
	}
	return nil
}
