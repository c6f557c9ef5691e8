package github

import (
	"bytes"
	"context"
	"io"
)

const (
	maxSmallBody   = 1 << 20 // an ordinary page of 100 rows is under a tenth of this
	maxLargeBodies = 2       // that one Client holds at once
)

// A largePlace is one call's right to hold an answer of over 1 MiB. The call keeps
// it until it returns, because decoding an answer takes as much memory as receiving it.
type largePlace struct {
	places chan struct{} // has an item for each that is taken
	taken  bool
}

// readRest waits for a place, and then reads the rest of a body that began with
// start. It returns nil for one that is too large.
func (p *largePlace) readRest(ctx context.Context, start []byte, rest io.Reader) ([]byte, error) {
	if !p.taken {
		select {
		case p.places <- struct{}{}:
			p.taken = true
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	body, err := io.ReadAll(io.LimitReader(io.MultiReader(bytes.NewReader(start), rest), maxBody+1))
	if len(body) > maxBody {
		return nil, err
	}
	return body, err
}

func (p *largePlace) leave() {
	if p.taken {
		<-p.places
	}
}
