package git_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"stillopen/cmd/stillopen/internal/git"
	"stillopen/cmd/stillopen/internal/git/gittest"
)

// grow adds a commit for each step, such as "f=abc g=". That gives the file f the
// lines a, b and c, and deletes g. An underscore is a space, and $ drops the last newline.
func grow(h *gittest.History, tip *gittest.Commit, steps string) *gittest.Commit {
	for step := range strings.SplitSeq(steps, ",") {
		files := maps.Clone(tip.Files)
		for edit := range strings.FieldsSeq(step) {
			name, letters, _ := strings.Cut(edit, "=")
			content := strings.Join(strings.Split(letters, ""), "\n") + "\n"
			files[name] = strings.NewReplacer("_\n", " ", "\n$\n", "", "0", "\x00").Replace(content)
			if letters == "" {
				delete(files, name)
			}
		}
		tip = h.Add(int64(len(*h)), int64(len(*h)), tip)
		tip.Files = files
	}
	return tip
}

func TestWhetherABranchHasSomeWork(t *testing.T) {
	// Both sides start from f=abcdefgh. Of ours, the commits after a | are the work.
	for name, tc := range map[string]struct {
		ours, trunk string
		lacking     []int // which commits of the work, from 1
	}{
		"nothing was done":                {"g=x", "h=y", []int{1}},
		"picked":                          {"g=x, h=y", "i=z, g=x, h=y", nil},
		"half picked":                     {"g=x, h=y", "h=y", []int{1}},
		"picked beside other changes":     {"f=abcXefgh", "f=aBcdeFgh, f=aBcXeFgh", nil},
		"picked, and edited later":        {"f=abcXefgh", "f=abcXefgh, f=abcYefgh", nil},
		"a line that it had used before":  {"f=aXbcdefgh | f=aXbcdefgXh", "f=aXbcdefgh, f=aXbcdefgXh, f=aXbcdefgYh", nil},
		"picked, and reverted later":      {"f=abcXefgh", "f=abcXefgh, f=abcdefgh", nil},
		"the later of two in one file":    {"f=Abcdefgh, f=AbcdefgH", "f=abcdefgH", []int{1}},
		"squashed":                        {"g=x, h=y, g=z", "g=z h=y", nil},
		"squashed, and edited later":      {"g=x, g=y", "g=y, g=z", nil},
		"squashed twice":                  {"g=x, g=y, g=z, g=w", "g=y, g=w", nil},
		"squashed, and then one more":     {"g=x, g=y, g=z", "g=y", []int{3}},
		"inside a larger squash":          {"g=x, g=y", "g=wyz f=abc", nil},
		"inside one, edited elsewhere":    {"g=x", "g=x h=y, g=xz h=z", nil},
		"inside one, and its edit picked": {"g=x, g=y", "g=x h=y, g=y", nil},
		"inside one, and edited later":    {"g=x", "g=x h=y, g=z", []int{1}},
		"inside one, and reverted later":  {"f=abcXefgh", "f=AbcXefgh, f=abcdefgh", []int{1}},
		"two files squashed, and edited":  {"g=x, h=y", "g=x h=y, g=z h=z", nil},
		"squashed with its base's work":   {"g=x | g=y", "g=y", nil},
		"squashed with a slip undone":     {"g=x, g=, h=y", "h=y", nil},
		"a file is deleted":               {"f=", "f= g=x", nil},

		"the same line at another place":    {"f=aXbcdefgh", "f=abcdefgXh", []int{1}},
		"the same removal at another place": {"f=XabcdefghX | f=abcdefghX", "f=XabcdefghX, f=Xabcdefgh", []int{1}},
		"the same line once more":           {"f=abcXdefgh | f=abcXXdefgh", "f=abcXdefgh", []int{1}},
		"the same line in another file":     {"g=x", "h=x", []int{1}},
		"a new line is moved down":          {"f=abXcdefgh | f=abcXdefgh", "f=abXcdefgh", []int{1}},
		"the same lines, one line higher":   {"f=abcXYdefgh", "f=abXYcdefgh", []int{1}},
		"the same lines in another order":   {"f=abcXYdefgh", "f=abcYXdefgh", []int{1}},
		"a deleted line is rewritten":       {"f=abcefgh", "f=abcDefgh", []int{1}},
		"a deleted line is moved":           {"f=abcefgh", "f=abcefghd", []int{1}},
		"a deleted line's file is renamed":  {"f=abcefgh", "f= g=abcdefgh", []int{1}},
		"a deleted file is renamed":         {"f=", "f= g=abcdefgh", []int{1}},
		"a rename is picked":                {"f= g=abcdefgh", "h=y, f= g=abcdefgh", nil},
		"the next line is changed as well":  {"f=abcDefgh", "f=abcDEfgh", nil},
		"and so is the line before":         {"f=abcDefgh", "f=abCDefgh", nil},
		"two lines are swapped":             {"g=xy | g=yx", "g=xy", []int{1}},
		"only white space differs":          {"g=x_y", "g=xy", []int{1}},
		"only the last newline differs":     {"g=x$", "g=x", []int{1}},
		"only the mode differs":             {"g*=x", "g=x", []int{1}},
		"a mode is picked":                  {"f= f*=abcdefgh", "g=x, f= f*=abcdefgh", nil},
		"a binary file is picked":           {"g=0x", "g=0x h=y", nil},
		"a binary file differs":             {"g=0x", "g=0y", []int{1}},
		"lines that look like a patch":      {"g=-+@\\", "g=-+@\\ h=y", nil},
		"a name that looks like a pattern":  {"*.[é]\"=x", "*.[é]\"=x", nil},

		"it changes nothing":                     {"g=x, ", "g=x, ", []int{2}},
		"it undoes what the trunk has":           {"g=x | g=", "g=x", []int{1}},
		"it undoes what the trunk never saw":     {"g=x | g=", "h=y", []int{1}},
		"a slip and its undoing":                 {"g=x, g=", "h=y", []int{1, 2}},
		"the slip alone is picked":               {"g=x, g=, h=y", "g=x, h=y", []int{2}},
		"the slip alone is picked, but last":     {"g=x, g=, h=y", "h=y, g=x", []int{2}},
		"it is redone, and the trunk undid it":   {"g=x, g=, g=x", "g=x, g=", []int{3}},
		"it is redone, and the trunk has it":     {"g=x, g=, g=x", "g=x", nil},
		"it redoes merged work in two commits":   {"g=x, h=y | g= h=, g=x h=y", "g=x h=y, g= h=", []int{2}},
		"it undoes a commit that is not arrived": {"g=x | g= h=y, g=x", "g=x", []int{1, 2}},
	} {
		t.Run(name, func(t *testing.T) {
			var h gittest.History
			root := h.Add(1, 1)
			root.Files = map[string]string{}
			start := grow(&h, root, "f=abcdefgh")
			fork := start
			earlier, steps, hasEarlier := strings.Cut(tc.ours, "|")
			if hasEarlier {
				start = grow(&h, start, earlier)
			} else {
				steps = earlier
			}
			tip := grow(&h, start, steps)
			trunk := grow(&h, fork, tc.trunk)
			c := gittest.New(t)
			c.Write(h, nil)

			if got := lacking(t, c, trunk, start, tip); !slices.Equal(got, tc.lacking) {
				t.Errorf("lacks %v, want %v", got, tc.lacking)
			}
		})
	}
}

// lacking returns which of the commits between start and tip the trunk lacks. It
// asks from a subfolder, and under settings that change what git diff prints.
func lacking(t *testing.T, c *gittest.Clone, trunk, start, tip *gittest.Commit) []int {
	t.Helper()
	c.Configure("diff.noprefix=true", "diff.external=false", "diff.relative=true", "diff.interHunkContext=9", "color.ui=always", "log.showSignature=true")
	t.Setenv("GIT_LITERAL_PATHSPECS", "1")
	folder := filepath.Join(c.Dir, "folder")
	if err := os.MkdirAll(folder, 0o755); err != nil {
		t.Fatal(err)
	}
	clone, err := git.Open(t.Context(), folder, "github.com")
	if err != nil {
		t.Fatal(err)
	}
	work, err := clone.Beyond(t.Context(), []string{tip.ID}, []string{start.ID})
	if err != nil {
		t.Fatal(err)
	}
	lacking, err := clone.Lacks(t.Context(), []string{trunk.ID}, tip.ID, work)
	if err != nil {
		t.Fatal(err)
	}
	var places []int
	for _, id := range git.IDs(lacking.Commits) {
		places = append(places, 1+slices.Index(git.IDs(work), id))
	}
	return places
}

func TestACommitThatTheBranchGotFromTheTrunkIsNoCopyOfItsWork(t *testing.T) {
	var h gittest.History
	root := h.Add(1, 1)
	root.Files = map[string]string{}
	trunk := grow(&h, root, "g=x, g=")
	head := grow(&h, root, "h=y")
	merge := h.Add(9, 9, head, trunk)
	merge.Files = head.Files
	tip := grow(&h, merge, "g=x")
	tip.Authored = 1 // so that the times tell nothing
	c := gittest.New(t)
	c.Write(h, nil)
	if got := lacking(t, c, trunk, merge, tip); !slices.Equal(got, []int{1}) {
		t.Errorf("the work that brings back what the trunk reverted: lacks %v", got)
	}
}

func TestLongWorkIsFoundInOneSquash(t *testing.T) {
	var h gittest.History
	root := h.Add(1, 1)
	root.Files = map[string]string{}
	tip := grow(&h, root, "g="+strings.Join(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), ", g="))
	trunk := grow(&h, root, "g=z")
	c := gittest.New(t)
	c.Write(h, nil)
	if got := lacking(t, c, trunk, root, tip); got != nil {
		t.Errorf("lacks %v", got)
	}
}

func TestWhatTheTrunkDidBeforeTheWorkWasWrittenCountsOnlyIfItStands(t *testing.T) {
	for steps, want := range map[string][]int{"g=x, h=y": nil, "g=x, g=": {1}} {
		var h gittest.History
		root := h.Add(1, 1)
		root.Files = map[string]string{}
		trunk := grow(&h, root, steps)
		tip := grow(&h, root, "g=x")
		c := gittest.New(t)
		c.Write(h, nil)
		if got := lacking(t, c, trunk, root, tip); !slices.Equal(got, want) {
			t.Errorf("%s: lacks %v", steps, got)
		}
	}
}

func TestAMergeIsWorkIfItHasChangesOfItsOwn(t *testing.T) {
	for _, tc := range []struct {
		merged, trunk string
		want          []int
	}{
		{"g=x h=y", "g=x", nil},
		{"g=x h=y i=z", "g=x", []int{2}},
		{"g=x h=y i=z", "g=x i=z", nil},
	} {
		var h gittest.History
		root := h.Add(1, 1)
		root.Files = map[string]string{}
		main := grow(&h, root, "h=y")
		first := grow(&h, root, "g=x")
		merge := grow(&h, first, tc.merged)
		merge.Parents = append(merge.Parents, main)
		trunk := grow(&h, main, tc.trunk)
		c := gittest.New(t)
		c.Write(h, nil)
		if got := lacking(t, c, trunk, main, merge); !slices.Equal(got, tc.want) {
			t.Errorf("%+v: lacks %v", tc, got)
		}
	}
}
