package main

import (
	"bytes"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"

	"stillopen/github/githubtest"
)

// A world is a fake GitHub that spoils a tenth of its answers, and its tenants.
type world struct {
	fake    *githubtest.GitHub
	tenants map[string]*tenant // by their Authorization header
	faults  []fault
	tally   *tally
}

func newWorld(o options, counts *tally) *world {
	w := &world{fake: githubtest.New(), tenants: map[string]*tenant{}, faults: faults(), tally: counts}
	for i := range tenants {
		t := newTenant(w.fake, i, o.seed)
		w.tenants["Bearer "+t.token] = t
	}
	return w
}

func (w *world) ServeHTTP(out http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return // the server gave up on this request
	}
	t := w.tenants[r.Header.Get("Authorization")]
	if t == nil || !bytes.Contains(body, []byte(`"owner":"`+t.repo.Owner+`"`)) {
		w.tally.add(countCrossed, 1)
		http.Error(out, "not this token's repository", http.StatusForbidden)
		return
	}

	r.Body = io.NopCloser(bytes.NewReader(body))
	truth := httptest.NewRecorder()
	w.fake.ServeHTTP(truth, r)
	f := t.nextFault(w.faults)
	if f == nil {
		_, _ = truth.Body.WriteTo(out)
		return
	}
	w.tally.add(countRequests+": "+f.kind, 1)
	f.answer(out, r, truth.Body.Bytes())
}

// A fault is a way to spoil an answer.
type fault struct {
	kind   string
	answer func(w http.ResponseWriter, r *http.Request, truth []byte)
}

// faults has no corruption that forges a whole and consistent row, since no
// client could tell that from the truth.
func faults() []fault {
	corrupt := func(pattern, replacement string) fault {
		re := regexp.MustCompile(pattern)
		return fault{"corrupted", func(w http.ResponseWriter, _ *http.Request, truth []byte) {
			_, _ = w.Write(re.ReplaceAll(truth, []byte(replacement)))
		}}
	}
	limit := func(status int, body string) fault {
		return fault{"rate-limited", func(w http.ResponseWriter, _ *http.Request, _ []byte) {
			w.Header().Set("Retry-After", "1")
			w.WriteHeader(status)
			_, _ = io.WriteString(w, body)
		}}
	}
	return []fault{
		{"dropped", func(http.ResponseWriter, *http.Request, []byte) { panic(http.ErrAbortHandler) }},
		{"dropped", func(w http.ResponseWriter, _ *http.Request, truth []byte) {
			_, _ = w.Write(truth[:len(truth)/2])
			_ = http.NewResponseController(w).Flush()
			panic(http.ErrAbortHandler)
		}},
		{"hung", func(_ http.ResponseWriter, r *http.Request, _ []byte) { <-r.Context().Done() }},
		limit(http.StatusOK, `{"errors":[{"type":"RATE_LIMITED"}]}`),
		limit(http.StatusForbidden, `{}`),
		corrupt(`.{20}$`, ``),                                                    // cut short
		corrupt(`"nodes":\[\{`, `"nodes":[null,{`),                               // a hole in the list
		corrupt(`"number":(\d+),"state":"\w+"`, `"number":9$1,"state":"CLOSED"`), // another pull request's row
		corrupt(`"state":"MERGED","mergedAt"`, `"state":"OPEN","mergedAt"`),      // open, with a merge time
		corrupt(`"state":"OPEN","mergedAt"`, `"state":"MERGED","mergedAt"`),      // merged, with none
		corrupt(`"state":"OPEN","mergedAt"`, `"State":"CLOSED","mergedAt"`),      // a key in another case
		corrupt(`("pr\d*[05]"):\{[^}]*\}`, `$1:null`),                            // null, with no error
	}
}
