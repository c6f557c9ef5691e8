package schema

import (
	"errors"
	"strings"
)

// A Repo names a repository. The zero Repo names none.
type Repo struct {
	Owner, Name string
}

// MaxRepoName is the most bytes in a repository's name, without its owner.
const MaxRepoName = 100

const repoRule = "give OWNER/NAME: an owner is 1 to 39 of A-Za-z0-9_- and a name 1 to 100 of A-Za-z0-9._-"

// ParseRepo reads OWNER/NAME, or https://HOST/OWNER/NAME[.git][/] on the given
// host, if there is one. Its error says what is allowed, and does not repeat s.
func ParseRepo(s, host string) (Repo, error) {
	if host != "" && strings.Contains(s, "://") {
		root := "https://" + host + "/"
		if len(s) < len(root) || !strings.EqualFold(s[:len(root)], root) {
			return Repo{}, errors.New("give OWNER/NAME, or a URL under " + clip(root, 60))
		}
		s = strings.TrimSuffix(strings.TrimSuffix(s[len(root):], "/"), ".git")
	}
	owner, name, _ := strings.Cut(s, "/")
	if !validOwner(owner) || !spelledWith(name, MaxRepoName, "._-") || name == "." || name == ".." {
		return Repo{}, errors.New(repoRule)
	}
	return Repo{owner, name}, nil
}

// String returns OWNER/NAME, or "" for the zero Repo.
func (r Repo) String() string {
	if r.IsZero() {
		return ""
	}
	return r.Owner + "/" + r.Name
}

// IsZero reports whether r names no repository.
func (r Repo) IsZero() bool { return r == Repo{} }

// Key returns one spelling for all the names of a repository: GitHub ignores case.
func (r Repo) Key() string { return strings.ToLower(r.String()) }

// MarshalText returns OWNER/NAME.
func (r Repo) MarshalText() ([]byte, error) { return []byte(r.String()), nil }

// UnmarshalText reads what [Repo.MarshalText] wrote, so no text is the zero Repo.
func (r *Repo) UnmarshalText(text []byte) (err error) {
	if len(text) == 0 {
		*r = Repo{}
		return nil
	}
	*r, err = ParseRepo(string(text), "")
	return err
}

func validOwner(s string) bool { return spelledWith(s, 39, "_-") }

// spelledWith reports whether s is 1 to most ASCII letters, digits and marks.
func spelledWith(s string, most int, marks string) bool {
	return s != "" && len(s) <= most && !strings.ContainsFunc(s, func(r rune) bool {
		alphanumeric := 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
		return !alphanumeric && !strings.ContainsRune(marks, r)
	})
}
